"""What AppTest can see of a concordance: the data that its component was sent."""

import json


def shown_lines(app, number=0):
    sent = [json.loads(part.proto.json) for part in app.main.get("bidi_component")]
    return [data for data in sent if "rows" in data and "order" in data][number]["rows"]
