"""The pads, colors and tones, under the name that games import."""

from simon.console.layout import BLUE as BLUE
from simon.console.layout import BOTH as BOTH
from simon.console.layout import CLOCKWISE as CLOCKWISE
from simon.console.layout import COLORS as COLORS
from simon.console.layout import GREEN as GREEN
from simon.console.layout import NABOO as NABOO
from simon.console.layout import RED as RED
from simon.console.layout import TICK_HZ as TICK_HZ
from simon.console.layout import TICK_MS as TICK_MS
from simon.console.layout import TONES_HZ as TONES_HZ
from simon.console.layout import TRADE as TRADE
from simon.console.layout import YELLOW as YELLOW
from simon.console.layout import mask as mask
from simon.console.layout import other as other
