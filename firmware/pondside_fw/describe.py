"""What the screens mean just now, for a host that reads them out or takes taps on them."""

from pondside_fw.menus.describe.pages import describer_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from pondside_fw.app import App


class Description:
    """It keeps nothing. Ask once the app has come to rest."""

    def __init__(self, app: "App") -> None:
        self._shell = app.shell

    def text(self, screen: int) -> str:
        """The screen's text form."""
        return describer_of(self._shell.page).text(screen)
