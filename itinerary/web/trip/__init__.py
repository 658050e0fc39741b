"""The trip page: its tabs, the forms that open over them, one-click actions and downloads."""

from flask import Blueprint

from itinerary.web.trip import actions, editor, files, item_form, plan_forms, price_forms, route_form, send_forms, tabs

EDITORS = item_form.EDITORS | plan_forms.EDITORS | route_form.EDITORS | price_forms.EDITORS | send_forms.EDITORS

blueprint = Blueprint("trip", __name__, url_prefix="/trips/<trip_id>")
blueprint.add_url_rule("", view_func=tabs.show)
blueprint.add_url_rule("/revision", view_func=tabs.revision)
blueprint.add_url_rule("/compare", view_func=tabs.compare)
blueprint.add_url_rule("/act", view_func=actions.act, methods=["POST"])
blueprint.add_url_rule("/edit", "edit", editor.view_of(EDITORS), methods=["GET", "POST"])
blueprint.add_url_rule("/try-price", view_func=price_forms.try_price, methods=["POST"])
blueprint.add_url_rule("/preview", view_func=files.preview)
blueprint.add_url_rule("/download/<name>", view_func=files.download)
