"""The bundled data. CREDITS.md gives each file's source and terms."""

from pathlib import Path

FOLDER = Path(__file__).parent
