"""Files as people save them, with the values that they mean. Both engines are held to these."""

import gzip
from datetime import datetime
from decimal import Decimal

import pandas as pd
import pyarrow as pa

NOON = datetime(2026, 1, 31, 14, 5)
MIDNIGHT = datetime(2026, 1, 31)
NAN = float("nan")
HOSTILE = 'O\'Neil "x"; {{ 1 + 1 }} ${y} \\ `z` 日本'

TIMES = {
    "2026-01-31 14:05:00": NOON,
    "2026-01-31T14:05:00Z": NOON,
    "2026-01-31 15:05:00+01:00": NOON,
    "2026-01-31T08:35:00.000-0530": NOON,
    "2026-01-31 14:05:00 UTC": NOON,
    "2026-01-31 14:05": NOON,
    "2026-01-31 14:05:00.250": NOON.replace(microsecond=250_000),
    "2026/1/31 14:05:00,25": NOON.replace(microsecond=250_000),
    " 31.01.2026 14:05 ": NOON,
    "31.01.26, 14:05": NOON,
    "1/31/26 2:05 PM": NOON,
    "01/31/2026 12:00:00 am": MIDNIGHT,
    "01/02/2026": datetime(2026, 1, 2),  # month first, like the two above
    "01.02.2026": datetime(2026, 2, 1),
    "31-Jan-26": MIDNIGHT,
    "31 January 2026": MIDNIGHT,
    "Jan 31, 2026 2:05:00 PM": NOON,
    "2026-01-31": MIDNIGHT,
    "20260131": MIDNIGHT,
    "1769868300": NOON,
    "1769868300000": NOON,
}
IDS = {"007": "007", "41.0": "41", " 8 ": "8", "a.b@c.org": "a.b@c.org", "9,00": "9", "NULL": None}
COMMA_NUMBERS = {"1,5": 1.5, "1.234": 1234, "1.234,50 €": 1234.5, "−2": -2, "12,5 %": 0.125}
POINT_NUMBERS = {"1.5": 1.5, "1,234": 1234, "$1,234.50": 1234.5, "1e-05": 1e-5, "TRUE": 1}


def _events(name, numbers, separator):
    rows = [f'{n};{name};2026-01-31;"{text}"' for n, text in enumerate(numbers)]
    return "\n".join(["member_id;event_name;occurred_at;value", *rows]).replace(";", separator)


MEMBERS = pd.DataFrame(
    {
        "member_id": [1, 2, 2],
        "Age": [30.5, None, 99],
        "zip": ["007", "100", "200"],
        "country": ["NA", "DE", "DE"],
        "plan": [1, 2, 2],
        HOSTILE: [True, False, False],
    }
)
FILES = {
    "Sessions.CSV": "\ufeffSession export;;\r\n\r\n Session ID;MEMBER_ID;startedAt\r\n"
    + "".join(f"{n};1;{text}\r\n;;\n  \r\n" for n, text in enumerate(TIMES)),
    "notifications/channel=Badge/a.csv.gz": gzip.compress(
        (
            "notification_id\trecipient_id\tsent_at\tactor_id\n"
            + "".join(f"{n}\t1\t2026-01-30\t{text}\n" for n, text in enumerate(IDS))
        ).encode()
    ),
    "notifications/b [1] {x,y}.parquet": pa.table(
        {
            "notification_id": [100.0, 100.0, 101.0, None],
            "Recipient_ID": pa.array([Decimal("2.00")] * 4),
            "channel": pa.array(["push", " PUSH", "push", "push"]).dictionary_encode(),
            "sent_at": pa.array([NOON, MIDNIGHT, NOON, NOON], pa.timestamp("ns", "Asia/Tokyo")),
            "actor_id": [None] * 4,
            "action_type": pa.array([3.0, 3.0, NAN, None]),
            "product": [HOSTILE] * 4,
        }
    ),
    "notifications/_SUCCESS.crc": "",
    "events/de.csv": _events("de", COMMA_NUMBERS, ";"),
    "events/en.csv": _events("en", POINT_NUMBERS, ",") + "\n#7,late,,1\n#7,late,2026-01-31,\n",
    "events/strays.csv": "member_id,event_name,occurred_at,value,browser\n"
    + "v,view,2026-01-30,,x\n" * 200
    + "v,View,2026-01-30,,x\nv,view,2062-01-30,,x\nv,view,1970-01-01,,x\n"
    + "b,it's paid,2026-01-30,5,x\nb,it's paid,2026-01-30,,x\n",
    "posts": "post_id,thread_id,author_id,post_type,posted_at,content\n"
    "1,1,1,query,31/01/26,Why?\n2,1,2,response,01/02/26,So.\n",
    "assignments": "experiment_id,member_id,variant,cluster_id,date\ne,1,Control ,NA,x\n",
    "members.csv": MEMBERS.to_csv(),
    "member_snapshots": pa.table(
        {
            "member_id": [1],
            "snapshot_date": [MIDNIGHT.date()],
            "born": [MIDNIGHT.date()],
            "seen": pa.array([NOON], pa.timestamp("us", "Asia/Tokyo")),
        }
    ),
    "outcomes": pa.table(
        {"Unnamed: 0.1": [0, 1], "member_id": [1, 2], "Paid": [True, False], "x": [NAN, 2.0]}
    ),
    "connections": "member_id,other_member_id,connected_at,disconnected_at\n"
    "1,2,2026-01-02,\n2,1,2026-01-01,\n3,3,,\n4,5,,9999-12-31\n"
    "6,7,2026-01-01,2026-01-10\n7,6,2026-01-03,2026-01-05\n6,7,2026-01-08,2026-01-12\n"
    "6,7,2026-01-20,\n8,9,2026-01-05,2026-01-01\n",
    "notes.txt": "not an input",
}
VARS = {"netwake_categorical": ["Plan"], "netwake_ignored_columns": ["assignments.date"]}
FOLDER = "it's; ${x} [日本]* a=b"
