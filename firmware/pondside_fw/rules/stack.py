"""The check of a deal that was stacked by hand. It is loaded only for one."""

from pondside_fw.rules.checks import spell


def checked(stack: list[str], deck: list[str]) -> list[str]:
    if not isinstance(stack, list):
        raise ValueError("stack must be a list of card names")
    unseen = list(deck)
    for card in stack:
        if card not in unseen:
            fault = "too often" if card in deck else "but this deck does not"
            raise ValueError(f"stack has the card {spell(card)} {fault}")
        unseen.remove(card)
    if unseen:
        raise ValueError(f"stack lacks {unseen[0]}: it must list all {len(deck)} cards")
    return list(stack)
