"""Shrinks a photo and gives it a palette. Whole numbers only, so both Pythons agree."""

from pondside_fw.draw.tiles import rgb

COLOURS = 96
# Each channel of RGB565: its shift, its mask, and what a step of it weighs to the eye.
_CHANNELS = ((11, 31, 4), (5, 63, 3), (0, 31, 3))


def shrink(pixels: bytes, side: int, new_side: int) -> list[list[int]]:
    """Rows of RGB565, each pixel the mean of those that it covers."""
    edges = [n * side // new_side for n in range(new_side + 1)]
    rows = []
    for y in range(new_side):
        row = []
        for x in range(new_side):
            red = green = blue = count = 0
            for line in range(edges[y], edges[y + 1]):
                for at in range(3 * (line * side + edges[x]), 3 * (line * side + edges[x + 1]), 3):
                    red += pixels[at]
                    green += pixels[at + 1]
                    blue += pixels[at + 2]
                    count += 1
            row.append(rgb(red // count, green // count, blue // count))
        rows.append(row)
    return rows


def reduce(rows: list[list[int]]) -> list[list[int]]:
    """At most COLOURS colours, by halving the group of colours that is most spread out."""
    counts: dict[int, int] = {}
    for row in rows:
        for colour in row:
            counts[colour] = counts.get(colour, 0) + 1
    groups = [_group(sorted(counts), counts)]
    while len(groups) < min(COLOURS, len(counts)):
        worst = max(groups)
        groups.remove(worst)
        _, colours, shift, mask, middle = worst
        groups.append(_group([c for c in colours if c >> shift & mask <= middle], counts))
        groups.append(_group([c for c in colours if c >> shift & mask > middle], counts))
    nearest = {}
    for group in groups:
        mean = _mean(group[1], counts)
        for colour in group[1]:
            nearest[colour] = mean
    return [[nearest[colour] for colour in row] for row in rows]


def _group(colours: list[int], counts: dict[int, int]) -> tuple[int, list[int], int, int, int]:
    """How badly it needs halving, its colours, and the channel and level to halve it at."""
    ways = []
    for shift, mask, weight in _CHANNELS:
        levels = [colour >> shift & mask for colour in colours]
        low, high = min(levels), max(levels)
        ways.append(((high - low) * weight, shift, mask, (low + high) // 2))
    spread, shift, mask, middle = max(ways)
    return spread * spread * sum([counts[c] for c in colours]), colours, shift, mask, middle


def _mean(colours: list[int], counts: dict[int, int]) -> int:
    total = sum([counts[colour] for colour in colours])
    mean = 0
    for shift, mask, _ in _CHANNELS:
        level = sum([(colour >> shift & mask) * counts[colour] for colour in colours])
        mean |= (level + total // 2) // total << shift
    return mean
