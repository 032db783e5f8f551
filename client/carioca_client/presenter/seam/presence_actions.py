"""What a player can do about someone who is not looking."""

from carioca_client.presenter.seam.action_fields import BaseAction, Typed


class WaitForPlayer(BaseAction, frozen=True):
    """Wait longer before a stand-in plays for them."""

    name: Typed
