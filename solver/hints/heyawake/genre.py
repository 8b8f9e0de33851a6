"""Heyawake's techniques, in the order in which they are tried."""

from solver.hints import shading
from solver.hints.deduction import GenreHints, Rule, Technique
from solver.hints.heyawake import choices, counting, loops, penalties, rules

HEYAWAKE = GenreHints(
    loops.DenseRooms,
    rules=(
        shading.TOUCHING,
        shading.CUT_OFF,
        Rule(rules.wrong_count, "spoiling a room's count"),
        Rule(rules.white_run, "leaving a white line too long"),
    ),
    direct=(
        shading.NEIGHBOURS,
        Technique("full-room", rules.full_room, obvious="in a room that needs no more shading"),
        Technique("just-enough", rules.just_enough),
        Technique("long-run", rules.long_run),
        shading.CONNECTIVITY,
        Technique("lines-take-all", counting.lines_take_all),
    ),
    in_chains=(
        shading.neighbours,
        rules.full_room,
        rules.just_enough,
        rules.long_run,
        shading.connectivity,
        counting.lines_take_all,
        choices.room_fillings,
        penalties.overspent,
    ),
    choices=choices.choices,
    label=choices.label,
    forces_shading=rules.long_run,
    counting=(
        Technique("penalties", penalties.nothing_to_spare),
        Technique("penalties", penalties.too_costly),
    ),
)
