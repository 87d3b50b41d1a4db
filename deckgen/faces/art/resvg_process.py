"""A program of its own, so that it can be stopped: resvg's arguments as JSON in, a PNG out."""

import json
import sys

from resvg_py import svg_to_bytes

if __name__ == "__main__":
    sys.stdout.buffer.write(svg_to_bytes(**json.load(sys.stdin.buffer)))
