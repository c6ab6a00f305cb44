"""The words for the codes in Factum's rules."""

from django.utils.translation import gettext_lazy as _

WANTS = {
    "volunteer": _("A storyteller is wanted. Volunteer, if a card reminds you of something."),
    "called": _("No one has volunteered, so you are called on to tell a story."),
    "tell": _("Tell your story."),
    "judge": _("Your team needs a judge."),
    "choose": _("You are the judge: choose which team guesses."),
    "add": _("Add a card that fits the story."),
    "guess": _("Vote for the card that you think is the storyteller’s."),
    "split": _("Your team is split. Talk it over, and change a vote."),
    "vote": _("Vote for the best story."),
}

REFUSALS = {
    "added_already": _("You have added your card already."),
    "barred": _("Your last story went untold, so someone else tells this one."),
    "captains_do_not_vote": _("Captains know the answer, so they do not vote."),
    "judge_taken": _("%(name)s is the judge already."),
    "no_ballot": _("The first story reigns without a ballot."),
    "not_in_hand": _("That card is not in your hand."),
    "not_on_table": _("That card is not on the table."),
    "not_yours": _("That move is someone else’s."),
    "nothing_prepared": _("You have no story prepared."),
    "own_story": _("The tellers of the two stories do not vote."),
    "stage_over": _("That stage is over. Here is the table as it is now."),
    "storyteller_taken": _(
        "%(name)s was first, and is the storyteller. Your story is kept for later."
    ),
    "tell_first": _("You are the storyteller now: tell this story first."),
    "told_already": _("Everyone tells once at this table, and you have told."),
    "told_last": _("You told the last story, so someone else tells this one."),
    "too_early": _("It is not time for that yet."),
    "turn_over": _("That was for a turn that is over. Here is the table as it is now."),
}

SILENCES = {"knows_answer": _("You know the answer, so you keep silent until the guess is made.")}
