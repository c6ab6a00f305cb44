"""The words for the codes in Storiez's rules."""

from django.utils.translation import gettext_lazy as _

WANTS = {
    "announce": _("Say what kind of story the new Theme suggests, and begin it."),
    "begin": _("Turn the first card, and begin the story."),
    "continue": _("Continue the story, or end it and challenge the others."),
    "write": _("Add your passage to the story."),
    "start": _("Start the timer."),
    "name": _("Name the story’s cards, in order."),
    "list": _("The story has ended. List its cards from memory, against your own timer."),
}

REFUSALS = {
    "catch_up_first": _("Catch up on the story first."),
    "challenger_sits_out": _("The challenger takes no part in the recall."),
    "committed": _("You have turned a card, so the next passage is yours."),
    "list_is_in": _("Your list is in, and can no longer be changed."),
    "moved_on": _(
        "The game had already moved on, so that was not counted. Here is the table as it is now."
    ),
    "needs_a_subject": _("A story cannot end before it has a card."),
    "no_subject_left": _("No card is left to turn, so the story must end."),
    "no_such_card": _("That is not a card in this deck. That is no mistake: try again."),
    "not_yours": _("That move is not open to you just now."),
    "round_over": _("That was for a round that is over. Here is the table as it is now."),
}

SILENCES = {
    "challenger": _("You are the challenger, so you keep silent until the recall is over."),
    "closed": _("Chat is closed until the recall is over."),
}
