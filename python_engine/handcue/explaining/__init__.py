"""Why a gesture fired or did not, for `handcue explain` and the inspector."""
