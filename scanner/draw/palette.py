"""The colours, and the words that each status puts on a picture."""

from solver.model import Status

Colour = tuple[int, int, int, int]  # red, green, blue and opacity, from 0 to 255

WHITE = (255, 255, 255, 255)
INK = (35, 35, 40, 255)
PENCIL = (165, 165, 165, 255)
FAINT = (150, 150, 150, 255)
SUPPOSED = (70, 20, 150, 135)  # shaded only for the sake of argument, and unlike pencil

# Mid tones, which stand out on white paper and on a dark screen alike.
SHADE = (28, 84, 235, 150)
OPTIONAL_SHADE = (28, 84, 235, 55)
REASON = (255, 200, 0, 105)
KEEP = (0, 170, 90, 70)
CLASH = (235, 30, 45, 80)
BLUE = (28, 84, 235, 255)
GREEN = (0, 135, 70, 255)
ORANGE = (220, 100, 0, 255)
PURPLE = (160, 50, 210, 255)
RED = (215, 25, 40, 255)
CORRECTION = (150, 20, 110, 255)
GREY = (100, 105, 115, 255)

STATUS_BANNERS = {
    Status.MULTIPLE: ("SEVERAL SOLUTIONS: this is one", PURPLE),
    Status.UNSOLVABLE: ("NO SOLUTION", RED),
    Status.UNCERTAIN: ("UNCERTAIN: may be misread", ORANGE),
    Status.TIMEOUT: ("OUT OF TIME: not solved", GREY),
}
