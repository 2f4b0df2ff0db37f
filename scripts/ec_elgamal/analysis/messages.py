# SPDX-License-Identifier: GPL-2.0-only
"""Where a message's time goes: the latency and timeline figures."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from . import canvas
from .charts import list_names, main_setting
from .columns import show
from .estimates import by_run, estimate, summarize
from .results import Results

LOG_COLUMNS = ("sender", "receiver", "created_s", "encrypted_s", "received_s", "decrypted_s")
ENCRYPTING, NETWORK, DECRYPTING = canvas.COLOURS[:3]
MAX_LANES = 60


def is_message_log(results: Results) -> bool:
    return "created_s" in results.frame


def read_log(log: Results) -> pd.DataFrame:
    """Adds when each job began: a processor takes it when it is ready and the last one is done.

    The log has no line for tables, so they count with the job that follows them.
    """
    log.require(*LOG_COLUMNS[:3])
    frame = log.frame.reindex(columns=LOG_COLUMNS)
    ends = {"encrypting_s": ("sender", "created_s", "encrypted_s")}
    ends["decrypting_s"] = ("receiver", "received_s", "decrypted_s")
    jobs = pd.concat(
        {
            kind: frame[list(columns)].set_axis(["node", "ready", "end"], axis=1).dropna()
            for kind, columns in ends.items()
        }
    ).sort_values(["end", "ready"])
    jobs["free"] = jobs.groupby("node")["end"].shift()
    starts = jobs[["ready", "free"]].max(axis=1)
    return frame.assign(**{kind: starts.get(kind, float("nan")) for kind in ends})


def split_logged_latency(log: Results) -> dict[str, dict[str, float]]:
    """By flow and stage, over the messages that were decrypted."""
    log.require("decrypted_s")
    stages = {
        "Waiting for the sender's processor": ("created_s", "encrypting_s"),
        "Encryption and tables": ("encrypting_s", "encrypted_s"),
        "Network": ("encrypted_s", "received_s"),
        "Waiting for the receiver's processor": ("received_s", "decrypting_s"),
        "Decryption": ("decrypting_s", "decrypted_s"),
    }
    return {
        name_flow(*flow): {
            name: (part[end] - part[start]).mean() for name, (start, end) in stages.items()
        }
        for flow, part in read_log(log).dropna().groupby(["sender", "receiver"])
    }


def split_mean_latency(results: Results) -> dict[str, float]:
    """A row of results cannot tell queues from links, as a message log can."""
    frame = results.frame[results.frame["latency_mean_s"].notna()]
    encryption = (frame["enc_time_s"] - frame["precompute_time_s"]) / frame["messages_sent"]
    decryption = frame["dec_time_s"] / frame["messages_verified"]
    stages = {
        "Its own encryption": encryption,
        "Tables, queues and network": frame["latency_mean_s"] - encryption - decryption,
        "Its own decryption": decryption,
    }
    return {name: summarize(by_run(results, values)).mean for name, values in stages.items()}


def name_flow(sender: float, receiver: float) -> str:
    return f"{show(sender)} → {show(receiver)}"


def draw_stacks(
    panels: dict[str, dict[str, dict[str, float]]], names: list[str], colours: Sequence[str]
) -> Figure:
    canvas.limit(len(names), canvas.MAX_BARS, "bars")
    figure, grid = canvas.make_panels(list(panels), 1 + 0.34 * len(names), share_y=True)
    handles = {}
    for axes, panel in zip(grid, panels.values(), strict=True):
        for name, stages in panel.items():
            left = 0.0
            for (stage, seconds), colour in zip(stages.items(), colours, strict=True):
                handles[stage] = axes.barh(names.index(name), seconds, 0.7, left, color=colour)
                left += seconds
        axes.use_sticky_edges = False
        axes.set_xlim(left=0)
        canvas.list_down(axes, names)
        axes.set_xlabel("Mean latency of a message (s)")
    canvas.add_legend(figure, handles)
    return figure


def draw_latency(results: Results) -> Figure:
    if is_message_log(results):
        flows = split_logged_latency(results)
        colours = ("#A9CFE6", ENCRYPTING, NETWORK, "#A6DDCE", DECRYPTING)
        return draw_stacks({"": flows}, list(flows), colours)
    results.require("latency_mean_s", "enc_time_s", "precompute_time_s", "dec_time_s")
    results.require("messages_sent", "messages_verified")
    rows = main_setting(results)
    names = list_names(results, rows)
    parts = {title: dict(panel.split(rows)) for title, panel in results.split(results.varied(rows))}
    canvas.limit(len(parts), canvas.MAX_PANELS, "panels")
    panels = {
        title: {name: split_mean_latency(part) for name, part in panel.items()}
        for title, panel in parts.items()
    }
    figure = draw_stacks(panels, names, (ENCRYPTING, "0.78", DECRYPTING))
    for axes, panel in zip(figure.axes, parts.values(), strict=True):
        for name, part in panel.items():
            total = estimate(part, "latency_mean_s")
            axes.errorbar(total.mean, names.index(name), None, total.margin, color="k", capsize=2)
            if total.mean + total.margin > axes.get_xlim()[1]:
                axes.set_xlim(right=1.03 * (total.mean + total.margin))
    return figure


def draw_timeline(log: Results) -> Figure:
    frame = read_log(log)
    lanes: dict[str, list[tuple[pd.DataFrame, str]]] = {}
    for node in sorted({*frame["sender"], *frame["receiver"]}):
        sent, received = (frame[frame[end] == node] for end in ("sender", "receiver"))
        lanes[f"Processor {show(node)}"] = [
            (sent[["encrypting_s", "encrypted_s"]], ENCRYPTING),
            (received[["decrypting_s", "decrypted_s"]], DECRYPTING),
        ]
        for receiver, flow in sent.groupby("receiver"):
            lanes[f"Links {name_flow(node, receiver)}"] = [
                (flow[["encrypted_s", "received_s"]], NETWORK)
            ]
    canvas.limit(len(lanes), MAX_LANES, "lanes")
    figure, (axes,) = canvas.make_panels([""], 0.7 + 0.45 * len(lanes))
    figure.set_figwidth(10)
    for lane, jobs in enumerate(lanes.values()):
        for times, colour in jobs:
            spans = [(start, end - start) for start, end in times.dropna().to_numpy()]
            # White edges part neighbours; a span too short to see gets an edge of its own colour.
            visible = frame[list(LOG_COLUMNS[2:])].max().max() / 300
            edges = ["white" if length > visible else colour for _, length in spans]
            bars = axes.broken_barh(spans, (lane - 0.35, 0.7), facecolor=colour, edgecolor=edges)
            bars.set(linewidth=0.6, rasterized=len(frame) > 2000)
    handles: dict[str, object] = {
        "Encryption and tables": Patch(color=ENCRYPTING),
        "On the way": Patch(color=NETWORK),
        "Decryption": Patch(color=DECRYPTING),
    }
    lost = frame[frame["encrypted_s"].notna() & frame["received_s"].isna()]
    if len(lost):
        flows = map(name_flow, lost["sender"], lost["receiver"])
        rows = [list(lanes).index(f"Links {flow}") for flow in flows]
        (handles["Lost"],) = axes.plot(lost["encrypted_s"], rows, "x", color=canvas.COLOURS[3])
    canvas.list_down(axes, list(lanes))
    axes.set_xlim(left=0)
    axes.set_xlabel("Simulated time (s)")
    canvas.add_legend(figure, handles)
    return figure
