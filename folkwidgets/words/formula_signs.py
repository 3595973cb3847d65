"""The LaTeX commands that stand for one sign, word or space."""


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


SIGNS = _table(
    "alpha α beta β gamma γ delta δ epsilon ε varepsilon ε zeta ζ eta η theta θ vartheta ϑ iota ι kappa κ lambda λ"
    " mu μ nu ν xi ξ pi π rho ρ sigma σ tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω"
    " Gamma Γ Delta Δ Theta Θ Lambda Λ Xi Ξ Pi Π Sigma Σ Phi Φ Psi Ψ Omega Ω ell ℓ"
    " times × div ÷ cdot ⋅ ast ∗ pm ± mp ∓ cup ∪ cap ∩ setminus ∖ land ∧ wedge ∧ lor ∨ vee ∨ circ ∘"
    " lt < gt > le ≤ leq ≤ leqslant ⩽ ge ≥ geq ≥ geqslant ⩾ ne ≠ neq ≠ ll ≪ gg ≫ approx ≈ simeq ≃ sim ∼ equiv ≡"
    " propto ∝ mid ∣ in ∈ notin ∉ subset ⊂ subseteq ⊆ supset ⊃ supseteq ⊇ perp ⊥ parallel ∥"
    " to → rightarrow → leftarrow ← mapsto ↦ Rightarrow ⇒ implies ⇒ Leftarrow ⇐ Leftrightarrow ⇔ iff ⇔"
    " infty ∞ emptyset ∅ varnothing ∅ forall ∀ exists ∃ neg ¬ partial ∂ angle ∠ prime ′ degree °"
    " dots … ldots … cdots ⋯ sum ∑ prod ∏ int ∫ bigcup ⋃ bigcap ⋂"
    " lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ langle ⟨ rangle ⟩ vert | lvert | rvert | lbrace { rbrace }"
    " { { } } | ‖ % % $ $ # # & & _ _"
)
TYPED = {"-": "−", "*": "∗", "'": "′"}
"""What a keyboard's signs mean in a formula."""
FUNCTIONS = frozenset(
    ("sin", "cos", "tan", "arcsin", "arccos", "arctan", "ln", "log", "exp", "lim", "min", "max", "gcd", "det", "Pr")
)
SPACES = {",": 0.17, ":": 0.22, ";": 0.28, " ": 0.3, "quad": 1.0, "qquad": 2.0}
"""In ems."""
ACCENTS = {"bar": "¯", "overline": "¯", "hat": "ˆ", "widehat": "ˆ", "tilde": "˜", "vec": "→", "overrightarrow": "→"}
ALPHABETS = {"mathbb": _table("N ℕ Z ℤ Q ℚ R ℝ C ℂ P ℙ D D E E V V"), "mathcal": _table("B ℬ E ℰ N N P P U U")}

OPERATORS = frozenset("+−×÷⋅·∗±∓∪∩∖∧∨∘=<>≤⩽≥⩾≠≪≫≈≃∼≡∝∣∈∉⊂⊆⊃⊇⊥∥→←↦⇒⇐⇔:")
LARGE = frozenset("∑∏∫⋃⋂")
OPENING, CLOSING, BARS = frozenset("([{⌊⌈⟨"), frozenset(")]}⌋⌉⟩"), frozenset("|‖")
