"""Letting people in: approval, invitations, and accounts that staff make or look into."""

from collections.abc import Callable

from commands import parsing
from commands.base import STAFF, Command
from game.text import prose, sentence
from world.characters import lookup, names
from world.presence import accounts, invitations
from world.staff import account_screens, approval, approval_screens
from world.staff import accounts as staff_accounts


class CmdApply(Command):
    """Ask staff to approve your character, in a game that asks for that.

    Usage:
      apply    See how it stands, with staff's comments.
      apply <text>    Apply, with a word about your character, or answer a comment.

    Until then you can talk, make a sheet and spar. Nothing of yours reaches the ledger or the web site.
    """

    key = "apply"
    aliases = ["app"]
    help_category = "account"

    def run(self) -> None:
        if self.text:
            approval.submit(self.who, prose(self.text))
            self.reply("Your application is with staff. You will be told when they answer.")
        else:
            self.show(*approval_screens.for_applicant(self.who))


class CmdApprove(Command):
    """Approve new characters, with 'game.approval' on.

    Usage:
      approve    See the queue.
      approve <name> [= <comment>]    Let them narrate, fight for real and appear on the web site.
      approve/read <name>    Read their application.
      approve/comment <name> = <text>    Write to them. They keep their place.
      approve/return <name> = <text>    Hand it back, until they apply again.
      approve/list <page>    More of a long queue.
    """

    key = "approve"
    locks = STAFF
    help_category = "staff"

    def run(self) -> None:
        if self.text:
            approval.approve(self.who, target := lookup.find(self.left, self.who), prose(self.right))
            self.reply(f"{target.name} is approved.")
        else:
            self.on_list()

    def on_list(self) -> None:
        self.show(*approval_screens.queue(parsing.page_number(self.text)))

    def on_read(self) -> None:
        self.show(*approval_screens.for_staff(approval.get(lookup.find_to_read(self.text, self.who))))

    def on_comment(self) -> None:
        self._answer(hand_back=False)

    def on_return(self) -> None:
        self._answer(hand_back=True)

    def _answer(self, *, hand_back: bool) -> None:
        name, text = self.both()
        approval.comment(self.who, target := lookup.find(name, self.who), prose(text), hand_back=hand_back)
        self.reply(f"{target.name} has your comment{', and can apply again' if hand_back else ''}.")


class CmdAccount(Command):
    """Look into an account, make one, invite someone, or reset a password.

    Usage:
      account <name>    Their other characters and recent addresses. Each look is audited.
      account/password <name> [= <password>]    Reset it, and disconnect them. With none given, one is made up.
      account/create <name> [= <password>]    Make an account, even while sign-ups are closed.
      account/invite [whom it is for]    Make a code with which one person can sign up.
      account/invitations [page]    List the unused codes.
      account/uninvite <code>    Withdraw one.
    """

    key = "account"
    locks = STAFF
    help_category = "staff"
    favoured = ("invite",)

    def run(self) -> None:
        target = lookup.find_to_read(self.needed(), self.who)
        self.show(*account_screens.details(target, staff_accounts.look_into(self.who, target)))

    def on_password(self) -> None:
        staff, target = self.who, lookup.find(self.left, self.who)
        self._with_password(target.name, lambda hashed: staff_accounts.set_password(staff, target, hashed))

    def on_create(self) -> None:
        staff, name = self.who, names.check_name(self.left or self.needed())
        self._with_password(name, lambda hashed: staff_accounts.create(staff, name, hashed))

    def _with_password(self, name: str, act: Callable[[str], object]) -> None:
        """Hash the password that was typed, or a new one, and hand the hash to `act`."""
        password = accounts.unquoted(self.right) or invitations.new_code()
        accounts.check_password_strength(name, password)
        shown = "the password that you gave" if self.right else f"the password {password}"

        def finish(hashed: str) -> None:
            act(hashed)
            self.reply(f"{name} can now connect with {shown} and change it with 'password'.")

        self.in_thread(lambda: accounts.hash_password(password), finish)

    def on_invite(self) -> None:
        self.show(*account_screens.invitation(invitations.make(self.who, sentence(self.text, "The note"))))

    def on_invitations(self) -> None:
        self.show(*account_screens.unused_invitations(parsing.page_number(self.text)))

    def on_uninvite(self) -> None:
        invitations.withdraw(self.who, invitations.find(self.needed()))
        self.reply("That invitation is withdrawn.")
