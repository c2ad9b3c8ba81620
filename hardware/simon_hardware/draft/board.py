"""Places, routes and fills the board."""

from collections import defaultdict
from math import dist, inf
from pathlib import Path
from typing import Any

import pcbnew

from simon_hardware import paths
from simon_hardware.draft import router, settings, silkscreen
from simon_hardware.draft.canvas import Canvas, from_kicad, size_of, to_kicad
from simon_hardware.draft.placement import CAP_STOPS, OUTLINE, PLACES, POSTS, UNDER_BOOST
from simon_hardware.draft.sheet import identity
from simon_hardware.errors import HardwareError
from simon_hardware.netlist import Netlist, Part

STOCK_FOOTPRINTS = Path("/usr/share/kicad/footprints")
_COPPER = (pcbnew.F_Cu, pcbnew.B_Cu)
_SCREW_HEAD = 6.5
_ATTEMPTS = 20
_NEARBY = 8  # pads this close are joined before any long track can come between them
# Each row of pins gets a wide, direct track before the rest of its net, whatever the fill does.
_TRUNKS = (
    (("Q10", "2"), ("U1", "39")),
    (("Q10", "2"), ("U6", "6"), ("C1", "1")),
    (("J1", "2"), ("U1", "3"), ("U1", "38"), ("U4", "2"), ("U6", "7"), ("C1", "2")),
)

_Job = tuple[list[router.Pad], float, float, float]  # the arguments of Router.connect


def write(project: Path, parts: Netlist) -> None:
    path = str(paths.board(project))
    board = pcbnew.BOARD()
    board.GetTitleBlock().SetTitle("Simon Station")
    board.GetTitleBlock().SetRevision("B")
    for net in sorted({net for part in parts.values() for net in part.nets.values()}):
        board.Add(pcbnew.NETINFO_ITEM(board, net))
    for reference, part in parts.items():
        _place(board, project, reference, part)
    Canvas(board, pcbnew.Edge_Cuts).outline(OUTLINE, 0.1)
    silkscreen.draw(board)
    _route(board)
    for layer in _COPPER:
        _add_ground(board, layer)
    pcbnew.SaveBoard(path, board, True)

    board = pcbnew.LoadBoard(path)  # with the project's rules, which the fill obeys
    pcbnew.ZONE_FILLER(board).Fill(board.Zones())
    board.BuildConnectivity()
    for track in list(board.GetTracks()):  # a stub may end up wholly inside wider copper
        if board.GetConnectivity().TestTrackEndpointDangling(track):
            board.Delete(track)
    pcbnew.SaveBoard(path, board, True)


def _place(board: Any, project: Path, reference: str, part: Part) -> None:
    library, name = part.footprint.split(":")
    folder = project if library == paths.NAME else STOCK_FOOTPRINTS
    footprint = pcbnew.FootprintLoad(str(folder / f"{library}.pretty"), name)
    board.Add(footprint)
    footprint.SetFPID(pcbnew.LIB_ID(library, name))
    footprint.SetPath(pcbnew.KIID_PATH(f"/{identity(reference)}"))
    footprint.SetReference(reference)
    footprint.SetValue(part.value)
    place = PLACES[reference]
    if place.underside:
        footprint.Flip(footprint.GetPosition(), False)
    footprint.SetOrientationDegrees(place.turn)
    pads = sorted(footprint.Pads(), key=lambda pad: pad.GetDrillSize().x)
    is_bare_hole = pads[-1].GetAttribute() == pcbnew.PAD_ATTRIB_NPTH
    anchors = pads[-1:] if is_bare_hole else [pad for pad in pads if pad.GetNumber()]
    xs, ys = zip(*(from_kicad(pad.GetPosition()) for pad in anchors), strict=True)
    middle = ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
    footprint.Move(to_kicad((place.x, place.y)) - to_kicad(middle))
    for pad in footprint.Pads():
        if pad.GetNumber():
            pad.SetNet(board.FindNet(part.nets[pad.GetNumber()]))


def _printed_texts(board: Any) -> list[Any]:
    texts = [item for item in board.GetDrawings() if isinstance(item, pcbnew.PCB_TEXT)]
    for footprint in board.GetFootprints():
        texts += [footprint.Reference(), footprint.Value()]
    return [text for text in texts if text.GetLayer() in (pcbnew.F_SilkS, pcbnew.B_SilkS)]


def _obstacle(pad: Any) -> router.Pad:
    size = size_of(pad.GetBoundingBox())
    if pad.GetParent().GetReference().startswith("H"):
        size = (_SCREW_HEAD, _SCREW_HEAD)
    elif not pad.GetNumber():
        size = (size[0] + 0.4, size[1] + 0.4)  # a bare hole is drilled less exactly
    return router.Pad(
        net=pad.GetNetname(),
        layers=router.BOTH if pad.GetDrillSize().x else (router.BOTTOM,),
        at=from_kicad(pad.GetPosition()),
        size=size,
        is_rounded=pad.GetShape() in (pcbnew.PAD_SHAPE_CIRCLE, pcbnew.PAD_SHAPE_OVAL),
    )


def _jobs(board: Any) -> list[_Job]:
    """In the order of routing: the most critical first, for the straightest paths."""
    nets = defaultdict(list)
    for pad in sorted(map(_obstacle, board.GetPads()), key=lambda pad: pad.at):
        nets[pad.net].append(pad)
    trunks = [
        [_obstacle(board.FindFootprintByReference(ref).FindPadByNumber(pin)) for ref, pin in pins]
        for pins in _TRUNKS
    ]
    power = [nets[net] for net in settings.POWER_NETS]
    signals = [
        pads
        for net, pads in nets.items()
        if len(pads) > 1 and net not in ("", "GND", *settings.POWER_NETS)
    ]
    signals.sort(key=lambda pads: max(dist(pads[0].at, pad.at) for pad in pads))
    wide, thin = (settings.POWER_WIDTH, settings.NECK_WIDTH), (settings.SIGNAL_WIDTH,) * 2
    return [
        *((pads, *wide, _NEARBY) for pads in power),
        *((pads, *thin, _NEARBY) for pads in signals),
        *((pads, *wide, inf) for pads in trunks),
        # Naboo's keys, far from the Pico, must not be sent round by the speaker's tracks.
        *((pads, *thin, inf) for pads in signals if pads[0].net.startswith("/NABOO")),
        *((pads, *wide, inf) for pads in power if pads[0].net != "VBOOST"),
        (nets["VBOOST"], settings.NECK_WIDTH, settings.NECK_WIDTH, inf),  # carries 0.2 A at most
        *((pads, *thin, inf) for pads in signals),
        (nets["GND"], settings.NECK_WIDTH, settings.SIGNAL_WIDTH, inf),
    ]


def _prepared(board: Any, pads: list[router.Pad]) -> router.Router:
    routes = router.Router(OUTLINE, pads, settings.VIA_SIZE)
    for text in _printed_texts(board):
        box = text.GetBoundingBox()
        routes.note_print(from_kicad(box.GetCenter()), size_of(box))
    for area in (*CAP_STOPS, *POSTS):
        routes.keep_vias_off(area.at, area.size)
    for area in (*CAP_STOPS, UNDER_BOOST):
        routes.reserve("GND", router.TOP, area.at, area.size)
    routes.drop_vias("GND", settings.NECK_WIDTH)
    return routes


def _route(board: Any) -> None:
    pads = sorted(map(_obstacle, board.GetPads()), key=lambda pad: pad.at)
    jobs = _jobs(board)
    nearby = sum(job[-1] == _NEARBY for job in jobs)
    for _ in range(_ATTEMPTS):
        routes = _prepared(board, pads)
        stuck = next((n for n, job in enumerate(jobs) if not routes.connect(*job)), None)
        if stuck is None:
            break
        print(f"{jobs[stuck][0][0].net} was cut off; starting again with it earlier.", flush=True)
        jobs.insert(nearby if stuck > nearby else 0, jobs.pop(stuck))
    else:
        raise HardwareError("No room to route every net: move a part.")
    routes.stitch("GND", every=16)

    for route in routes.tracks:
        track = pcbnew.PCB_TRACK(board)
        track.SetStart(to_kicad(route.start))
        track.SetEnd(to_kicad(route.end))
        track.SetWidth(pcbnew.FromMM(route.width))
        track.SetLayer(_COPPER[route.layer])
        track.SetNet(board.FindNet(route.net))
        board.Add(track)
    for net, spot in routes.vias:
        via = pcbnew.PCB_VIA(board)
        via.SetPosition(to_kicad(spot))
        via.SetWidth(pcbnew.FromMM(settings.VIA_SIZE))
        via.SetDrill(pcbnew.FromMM(settings.VIA_DRILL))
        via.SetNet(board.FindNet(net))
        board.Add(via)


def _add_ground(board: Any, layer: int) -> None:
    """Wide gaps and thin spokes, so that a small iron heats a pad and solder does not bridge."""
    zone = pcbnew.ZONE(board)
    zone.SetLayer(layer)
    zone.SetNet(board.FindNet("GND"))
    zone.SetLocalClearance(pcbnew.FromMM(0.35))
    zone.SetMinThickness(pcbnew.FromMM(0.25))
    zone.SetThermalReliefGap(pcbnew.FromMM(0.4))
    zone.SetThermalReliefSpokeWidth(pcbnew.FromMM(0.4))
    outline = zone.Outline()
    outline.NewOutline()
    for corner in map(to_kicad, OUTLINE):
        outline.Append(corner.x, corner.y)
    board.Add(zone)
