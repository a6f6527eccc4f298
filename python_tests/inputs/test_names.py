import re

import jinja2
import pytest
from harness import PROJECT


def macro(call):
    found = []
    source = (PROJECT / "macros/inputs/netwake_column_names.sql").read_text()
    template = jinja2.Template(source + "{{ " + call + " }}", extensions=["jinja2.ext.do"])
    template.render({"return": found.append})
    return found[0]


@pytest.mark.parametrize(
    "name, alike, unlike",
    [
        ("entry_channel", ["channel", "entry_chanel"], ["source", "exit_channel"]),
        ("actor_id", ["actor", "Sender ID", "actor_user_id"], ["action", "actor_country"]),
        ("assigned_at", ["assigned", "asigned_at", "timestamp"], ["assigned_by", "updated_at"]),
        ("assigned_at", ["assigned_at_utc", "first_assigned_at"], ["unassigned_at"]),
        ("ended_at", ["end", "end_date"], ["ended_by", "created_at"]),
        ("ended_at", ["ended_at_berlin", "end_date_utc", "experiment_end"], ["suspended_at"]),
        ("ended_at", ["date_ended", "time_of_end"], ["date_created", "attended"]),
        ("joined_at", ["date_joined", "date_created", "date_of_signup"], ["date_of_birth"]),
        ("joined_at", ["joined", "signup_date", "created_at"], ["signup_channel", "registered"]),
        ("value", ["value_usd", "order_amount", "revenue"], ["evaluated_at", "interval"]),
        ("weight", ["wieght", "weights"], ["height", "eight"]),
        ("context", ["contxt"], ["content"]),
        ("session_id", ["session"], ["session_ip", "session_length"]),
    ],
)
def test_a_header_that_may_be_meant_as_an_optional_column(name, alike, unlike):
    filler, pattern = macro("netwake_name_filler()"), macro(f"netwake_lookalikes('{name}')")
    found = [h for h in alike + unlike if re.match(pattern, re.sub(filler, "", h.lower()))]
    assert found == alike
