from random import Random

import pytest

from folkwidgets.words.formula import DEEPEST, LONGEST
from folkwidgets.words.markup import Span, literal, plain, spans


@pytest.mark.parametrize(
    "text",
    [
        *("$5 and $6", "$5-$6", "from $1,000 to $2,000", "5$ ou 6$", "5$, 6$", "5 $, puis 6 $", "US$5 or 6$", "$"),
        *("in dollars ($) or pesos ($)", "$ x $", "$$", "$$$", "2*3*4", "5 * 6", "5 * 6 * 7", "(1/6)*(1/6)*(1/6)"),
        *("x**2 + y**2", "a*b and c*d", "*args, **kwargs", "a star* and another*", "'*' or '*'", "(*) and (*)"),
        *("****", "snake_case_name", r"C:\new\table", "<b>x</b>", "2 *(3 + 4)*5"),
    ],
)
def test_text_that_is_not_markup_reads_as_typed(text):
    assert spans(text) == (Span(text),)


def test_bold_and_italics_nest():
    assert [(span.text, span.bold, span.italic) for span in spans("**a *b* $x$** l’*écart*, ***c***.")] == [
        *(("a ", True, False), ("b", True, True), (" ", True, False), ("x", True, False), (" l’", False, False)),
        *(("écart", False, True), (", ", False, False), ("c", True, True), (".", False, False)),
    ]


def test_a_backslash_keeps_a_sign():
    assert spans(r"\*a\* \$x\$") == (Span("*a* $x$"),)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"\frac{1}{6}+\frac12", "1/6 + 1/2"),
        (r"\frac{a+b}{2c}", "(a + b)/(2c)"),
        (r"\frac{1}{2}x", "(1/2)x"),
        (r"1 \div \frac12", "1 ÷ (1/2)"),
        (r"\frac{\frac12}{3}", "(1/2)/3"),
        (r"\frac56^3", "(5/6)³"),
        (r"2\frac{1}{3}", "2 1/3"),
        (r"\left(\frac{5}{6}\right)^{n-1}", "(5/6)ⁿ⁻¹"),
        ("2^10", "2¹⁰"),
        ("10^-3", "10⁻³"),
        ("{2^3}^2", "(2³)²"),
        ("2^{a+b}", "2^(a + b)"),
        ("2^a b", "2^a b"),
        ("u_{n+1}=-u_n^2", "uₙ₊₁ = −uₙ²"),
        (r"\sqrt{x+1}-\sqrt[3]{4}", "√(x + 1) − ∛4"),
        (r"\sqrt{2}x", "(√2)x"),
        (r"\binom{n}{k}p^k", "C(n, k)pᵏ"),
        (r"\chi^2=\sum_{i=1}^{4} x_i", "χ² = ∑ᵢ₌₁⁴ xᵢ"),
        (r"P(\bar A\mid\text{a 6})\le 0{,}5", "P(A\u0304 | a 6) ≤ 0,5"),
        (r"0,25 \ne 50\% >= 2*3", "0,25 ≠ 50% ≥ 2 ∗ 3"),
        ("P(A or B)", "P(A or B)"),
        (r"\sin\theta=\cos 90^\circ", "sin θ = cos 90°"),
        (r"x\in\mathbb{R}", "x ∈ ℝ"),
    ],
)
def test_a_formula_means_the_same_in_plain_text(source, text):
    assert plain(f"${source}$") == plain(f"$${source}$$") == text


@pytest.mark.parametrize(
    "source",
    [
        *(r"\foo{x}", r"\frac{1}", r"\frac{1}{2", "1}", "x^", "x^2^3", "2^(n-1)", "e^-x", r"\sqrt(2)", r"\frac 1 10"),
        *(r"\left(x", r"x\right)", r"\begin{matrix}1&2\end{matrix}", r"a\\b", r"\text x", r"\mathrm{m^2}"),
        pytest.param("{" * (DEEPEST + 1) + "x" + "}" * (DEEPEST + 1), id="deep"),
        pytest.param(r"\sqrt" * 190 + "2", id="deep without braces"),
        pytest.param("x" * (LONGEST + 1), id="long"),
    ],
)
def test_a_formula_that_is_not_understood_is_shown_as_typed(source):
    assert spans(f"See ${source}$.") == (Span(f"See ${source}$."),)


def test_a_string_with_no_r_before_it_gives_the_formula_that_was_meant():
    assert plain("$\frac{1}{6} \times \binom{4}{2} \ne \alpha \text{ or } \rho$") == "1/6 × C(4, 2) ≠ α or ρ"
    assert plain("2$\times$3, $a =\nb$, $\foo$") == r"2×3, a = b, $\foo$"


def test_any_text_can_be_read_and_literal_text_is_never_markup():
    rng, bits = Random(1), [*"$$$**{}^_ \\x1([])", r"\frac", r"\sqrt", r"\left", r"\right", r"\bar", r"\text", r"\,"]
    for _ in range(2000):
        text = "".join(rng.choices(bits, k=rng.randint(1, 12)))
        assert plain(f"${text}$")
        assert spans(f"**a** {literal(text)} $x$")[1] == Span(f" {text} ")
