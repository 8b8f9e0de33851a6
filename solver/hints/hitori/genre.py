"""Hitori's techniques, in the order in which they are tried."""

from solver.hints import shading
from solver.hints.deduction import GenreHints, Rule, Technique
from solver.hints.hitori import choices, rules
from solver.hints.hitori.numbers import Numbers

HITORI = GenreHints(
    Numbers,
    rules=(shading.TOUCHING, shading.CUT_OFF, Rule(rules.white_twins, "leaving a number white twice")),
    direct=(
        shading.NEIGHBOURS,
        Technique("twins", rules.twins),
        Technique("three-in-a-row", rules.three_in_a_row),
        Technique("between-twins", rules.between_twins),
        Technique("adjacent-pair", rules.adjacent_pair),
        Technique(
            "no-twin-left", rules.no_twin_left, obvious="no equal number left in line", needs_uniqueness=True
        ),
        shading.CONNECTIVITY,
    ),
    in_chains=(shading.neighbours, rules.twins, shading.connectivity),
    choices=choices.choices,
    label=choices.label,
    forces_shading=rules.twins,
)
