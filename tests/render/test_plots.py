import random
import re
import shutil
import subprocess
from io import BytesIO
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from PIL import Image

from psgen.errors import InputError
from psgen.problems.content import Figure, Plot
from psgen.render.plot_shapes import bar_heights, density, five_numbers, lay_out
from psgen.render.plots import describe, save, to_pdf, to_png, to_svg

SVG = "{http://www.w3.org/2000/svg}"
SCATTER = Plot("scatter", (1, 2, 3, 4), (6, 6, 8, 12), line=(3, 2), x_label="Dose")
BOX = Plot("box", (3, 5, 8, 9, 12, 15, 27), breaks=tuple(range(0, 31, 5)))


def texts(*panels):
    root = ElementTree.fromstring(to_svg(Figure(panels)))
    return {text.text: text for text in root.iter(f"{SVG}text")}


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ((1, 2, 3, 4, 5, 6, 7), (1, 2, 4, 6, 7)),
        ((5, 4, 3, 2, 1), (1, 1.5, 3, 4.5, 5)),
        ((1, 2, 3, 4, 5, 6, 7, 80), (1, 2.5, 4.5, 6.5, 80)),
        ((2,), (2, 2, 2, 2, 2)),
    ],
)
def test_quartiles_leave_out_the_median(values, expected):
    assert five_numbers(values) == expected


def test_a_box_plot_reads_true_against_its_ticks():
    ticks = texts(BOX)
    zero, thirty = (float(ticks[label].get("x")) for label in ("0", "30"))
    paths = ElementTree.fromstring(to_svg(Figure((BOX,)))).iter(f"{SVG}path")
    _, box, middle, _ = (
        {round((float(x) - zero) / (thirty - zero) * 30, 1) for x in corners[::2]}
        for corners in (re.findall(r"[\d.]+", path.get("d")) for path in paths)
    )
    assert (box, middle) == ({3, 5, 15, 27}, {9})


def test_bins_hold_their_right_edge():
    assert list(bar_heights((0, 0.1, 0.1 + 0.2, 0.4), (0, 0.3, 0.6))) == [3, 1]
    assert list(bar_heights((1, 2, 2, 3), (0, 1, 3))) == [0.25, 0.375]


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_the_density_is_that_of_r():
    values = (1, 2, 2, 3, 5, 8, 13)
    script = f"d <- density(c{values}, n = 4096); cat(d$x, d$y)"
    printed = subprocess.check_output(["Rscript", "-e", script], text=True)
    x, y = np.array(printed.split(), dtype=float).reshape(2, -1)
    grid, heights = density(values)
    assert np.allclose(heights, np.interp(grid, x, y), atol=1e-4)


def test_panels_of_one_kind_share_their_scales():
    wide = Plot("scatter", (0, 50), (-9, 90))
    first, _, third = lay_out(Figure((SCATTER, BOX, wide)))
    assert (first.x.ticks, first.y) == (third.x.ticks, third.y)


def test_any_data_lies_inside_truly_labelled_axes():
    rng = random.Random(1)
    for _ in range(150):
        scale = 10.0 ** rng.randint(-20, 20)
        centre, n = scale * rng.choice([0, 1, -1e3, 1e9]), rng.choice([1, 2, 9])
        x, y = (tuple(rng.gauss(centre, scale) for _ in range(n)) for _ in "xy")
        kind = rng.choice(["scatter", "residuals", "box", "histogram", "density"])
        (panel,) = lay_out(Figure((Plot(kind, x, y),)))
        for shape in panel.shapes:
            assert panel.x.low <= min(shape.x) <= max(shape.x) <= panel.x.high
            assert panel.y.low <= min(shape.y) <= max(shape.y) <= panel.y.high
        assert len(panel.x.ticks) >= 2
        for axis in (panel.x, panel.y):
            for value, text in axis.ticks:
                assert abs(float(text.replace("−", "-")) - value) < (axis.high - axis.low) / 500


def test_labels_stay_text():
    label = r"$\bad{$ <b>&</g>体重"
    assert {label, "a b"} <= set(texts(Plot("histogram", (1, 2), x_label=label, title="a\0b")))


@pytest.mark.parametrize("name", ["plot.svg", "plot.PNG", "plot.pdf"])
def test_the_same_bytes_whatever_the_settings(tmp_path, name):
    figure, path = Figure((SCATTER, BOX)), tmp_path / name
    save(figure, path)
    first = path.read_bytes()
    with matplotlib.rc_context({"text.usetex": True, "text.color": "red", "savefig.bbox": "tight"}):
        save(figure, path)
    assert path.read_bytes() == first
    assert name[-3:].lower().encode() in first[:5].lower()
    assert b"Date" not in first


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="poppler is not installed")
def test_every_format_shows_the_same_picture():
    weasyprint = pytest.importorskip("weasyprint", exc_type=OSError)
    residuals = Plot("residuals", (1, 2, 3), (-1, 2, 0), y_label="From $5 to $8", title="Cost")
    figure = Figure((SCATTER, BOX, residuals, Plot("histogram", (1, 2, 2, 5))))
    png = Image.open(BytesIO(to_png(figure)))
    page = f"<style>@page {{ margin: 0; size: 454pt 354pt }} body {{ margin: 0 }}</style>{to_svg(figure)}"

    def blurred(image):
        return np.asarray(image.convert("L").resize((100, 80), Image.BOX), dtype=int)

    for pdf in (to_pdf(figure), weasyprint.HTML(string=page).write_pdf()):
        printed = subprocess.check_output(
            ["pdftoppm", "-r", "440", "-f", "1", "-l", "1"], input=pdf
        )
        assert abs(blurred(Image.open(BytesIO(printed))) - blurred(png)).max() < 50
    assert blurred(png).min() < 150


@pytest.mark.parametrize(
    ("values", "ticks"),
    [
        ((0.1, 0.3, 0.7), "0.1 0.2 0.3 0.4 0.5 0.6 0.7"),
        ((-12, 3, 31), "−15 −10 −5 0 5 10 15 20 25 30 35"),
        ((0, 1999), "0 200 400 600 800 1000 1200 1400 1600 1800 2000"),
    ],
)
def test_ticks_are_round_and_just_cover_the_values(values, ticks):
    (panel,) = lay_out(Figure((Plot("box", values),)))
    assert [text for _, text in panel.x.ticks] == ticks.split()


def test_nothing_gives_the_answer_away():
    assert describe(Figure((BOX,))) == (
        "Box plot of 7 values; the horizontal axis is marked from 0 to 30."
    )
    assert describe(Figure((BOX,), alt="Waiting times")) == "Waiting times"
    assert not re.search("id=|<!--|<style|<metadata", to_svg(Figure((SCATTER,))))


def test_a_crowd_of_points_stays_small():
    x, y = np.random.default_rng(1).normal(size=(2, 100_000)).tolist()
    assert len(to_svg(Figure((Plot("scatter", tuple(x), tuple(y)),)))) < 400_000


@pytest.mark.parametrize(
    ("panels", "message"),
    [
        ((BOX,) * 7, "1 to 6 panels"),
        ((Plot("box", ()),), "at least one value"),
        ((Plot("scatter", (1, 2), (1,)),), "one y for each x"),
        ((Plot("box", (1, float("nan"))),), "cannot show"),
        ((Plot("histogram", (1, 9), breaks=(0, 5)),), "must cover"),
    ],
)
def test_what_cannot_be_drawn_is_refused(panels, message):
    with pytest.raises(InputError, match=message):
        to_svg(Figure(panels))


def test_an_unknown_suffix_is_refused(tmp_path):
    with pytest.raises(InputError, match="must end in"):
        save(Figure((BOX,)), tmp_path / "plot.jpg")
