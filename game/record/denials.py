"""The version that only denies a claim."""


def denial_of(claim: str) -> str:
    return f"Not so: {claim}"
