"""The twelve questions that make a brief."""

from itinerary.web.questionnaire.views import blueprint

__all__ = ["blueprint"]
