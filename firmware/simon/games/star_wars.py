"""Game 1, Star Wars Simon: one pilot repeats a sequence that grows by a signal each time."""

from simon.station import Station, chance, script
from simon.station.layout import COLORS, NABOO

NAME = script.STAR_WARS_SIMON
PLAYERS = 1

_SIGNALS_TO_WIN = {1: 8, 2: 14, 3: 20, 4: 40}
_SHORTEST_RECORD = 5


async def play(station: Station) -> None:
    level, is_padawan = 1, station.is_padawan(NABOO)
    if not is_padawan:
        level = await station.ask_level()
        await station.offer_force()

    async def battle() -> None:
        nonlocal level
        station.note_goal(_SIGNALS_TO_WIN[level])
        await station.introduce(NAME, script.HOW_TO_REPEAT)
        if is_padawan and level > 1:
            await station.say(script.LEVELS[level - 1])
        if await fly(station, _SIGNALS_TO_WIN[level]) and is_padawan:
            level = min(level + 1, len(_SIGNALS_TO_WIN))

    await station.battles(battle)


async def fly(station: Station, goal: "int | None") -> bool:
    """Whether the pilot reaches the goal."""
    sequence: "list[int]" = []
    repeated, is_record = 0, False
    while repeated != goal:
        sequence.append(chance.one_of(COLORS))
        await station.show(sequence, NABOO)
        if not await station.hear(sequence, NABOO):
            break
        repeated += 1
        # After each round, so that a pilot who leaves in mid-flight keeps it.
        is_record = repeated >= _SHORTEST_RECORD and station.beats_record(repeated)

    if repeated == goal:
        await station.say(script.MUSIC, script.CONGRATULATIONS)
    else:
        await station.say(script.EXPLOSION, script.IM_HIT, blink_missed=True)
        if repeated:
            await station.say(script.reached(repeated))
    if is_record:
        await station.say(script.NEW_RECORD)
    return repeated == goal
