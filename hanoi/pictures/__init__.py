"""Pictures of boards, as palette images pasted together from cached sprites."""
