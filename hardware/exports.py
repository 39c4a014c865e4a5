"""The files for a board fab, and the pictures of the boards and cases."""

import os
import shutil
from pathlib import Path

from PIL import Image, ImageChops

from hardware import cases, kicad_file, programs

FAB_LAYERS = "F.Cu,B.Cu,F.Mask,B.Mask,F.SilkS,B.SilkS,Edge.Cuts"
PICTURE_WIDTH = 760
# OpenSCAD's camera: tilt and turn, in degrees.
CASE_VIEWS = {"together": (42, 20), "apart": (70, 22)}


def gerbers(board: str, folder: Path) -> Path:
    """A zip of Gerber and drill files, with the names that most fabs expect."""
    loose, source = folder / f"{board}-gerbers", kicad_file(board, "pcb")
    shutil.rmtree(loose, ignore_errors=True)
    export = ("kicad-cli", "pcb", "export")
    # The plainest Gerber, which every fab's software reads the same way.
    plot = ("--layers", FAB_LAYERS, "--disable-aperture-macros", "--no-x2", "--no-netlist")
    programs.run(*export, "gerbers", *plot, "-o", f"{loose}/", source)
    programs.run(*export, "drill", "--excellon-separate-th", "-o", f"{loose}/", source)
    return Path(shutil.make_archive(str(loose), "zip", loose))


def placement(board: str, folder: Path) -> Path:
    """Where each fitted part goes, in mm, for whoever assembles the board."""
    path = folder / f"{board}-placement.csv"
    form = ("--format", "csv", "--units", "mm", "--exclude-dnp")
    programs.run("kicad-cli", "pcb", "export", "pos", *form, "-o", path, kicad_file(board, "pcb"))
    return path


def drawings(board: str, folder: Path) -> None:
    """The schematic, and the board at full size to lay real parts on before ordering it."""
    schematic, paper = (folder / f"{board}-{name}.pdf" for name in ("schematic", "full-size"))
    programs.run("kicad-cli", "sch", "export", "pdf", "-o", schematic, kicad_file(board, "sch"))
    layers = (
        "--mode-single",
        "--black-and-white",
        "--layers",
        "F.Mask,F.SilkS,Dwgs.User,Edge.Cuts",
    )
    programs.run(
        "kicad-cli", "pcb", "export", "pdf", *layers, "-o", paper, kicad_file(board, "pcb")
    )


def _shrink(path: Path) -> None:
    """Crops to the subject, on white, and makes the file small enough to keep."""
    with Image.open(path) as file:
        render = file.convert("RGBA")
    picture = Image.alpha_composite(Image.new("RGBA", render.size, "white"), render).convert("RGB")
    backdrop = Image.new("RGB", picture.size, picture.getpixel((0, 0)))
    subject = ImageChops.difference(picture, backdrop).convert("L").point(lambda v: 255 * (v > 0))
    picture = Image.composite(picture, Image.new("RGB", picture.size, "white"), subject)
    picture = picture.crop(subject.getbbox())
    picture.thumbnail((PICTURE_WIDTH, PICTURE_WIDTH), Image.Resampling.LANCZOS)
    picture.quantize(255, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        path, optimize=True
    )


def renders(board: str, folder: Path) -> list[Path]:
    """The board shows its parts only where KiCad's 3D models are installed."""
    paths = [folder / f"{board}-board.png"]
    view = ("--rotate", "335,0,0", "--zoom", "0.85", "--width", "1500", "--height", "1250")
    programs.run("kicad-cli", "pcb", "render", *view, "-o", paths[0], kicad_file(board, "pcb"))
    screenless = not os.environ.get("DISPLAY") and shutil.which("xvfb-run")
    openscad = ("xvfb-run", "-a", "openscad") if screenless else ("openscad",)
    for name, (tilt, turn) in CASE_VIEWS.items():
        paths.append(folder / f"{board}-{name}.png")
        camera = (f"--camera=0,0,0,{tilt},0,{turn},0", "--viewall", "--autocenter")
        looks = ("--colorscheme=Tomorrow", "--imgsize=2200,2200", "-D", f'piece="{name}"')
        programs.run(*openscad, *camera, *looks, "-o", paths[-1], cases.SOURCES / f"{board}.scad")
    for path in paths:
        _shrink(path)
    return paths
