"""`make voice`: speaks new and changed lines with Piper, and checks them with Whisper."""

import argparse
import sys

from simon_dev.studio.production import LOG, Log, update
from simon_tools.voice import pack

parser = argparse.ArgumentParser("python -m simon_dev.studio", description=__doc__)
parser.add_argument("--all", action="store_true", help="make and check every line again")
log = Log(LOG, is_fresh=parser.parse_args().all)
try:
    from simon_dev.studio.recognizer import Recognizer  # slow to load
    from simon_dev.studio.speech import Speaker

    update(pack.FOLDER, log, Speaker(), Recognizer().hear)
except KeyboardInterrupt:
    sys.exit("Interrupted. The next run goes on from the lines heard so far.")
