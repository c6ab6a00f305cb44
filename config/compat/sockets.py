"""Released names of the sockets that the site no longer uses."""

#: Seconds, and still an upper bound: a sign-in is now checked before every move and every board.
SIGN_IN_TRUSTED_FOR = 60
