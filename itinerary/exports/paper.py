"""The paper that a trip is likely to be printed on."""


def uses_letter_paper(currency: str) -> bool:
    return currency in ("USD", "CAD", "MXN")
