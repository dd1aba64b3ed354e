"""The floor: a Textual app with one label."""

from textual.app import App
from textual.widgets import Label


class Empty(App):
    def compose(self):
        yield Label("q quit")


if __name__ == "__main__":
    Empty().run()
