# SPDX-License-Identifier: GPL-2.0-only
"""Runs ec-elgamal-five-nodes with SEM, in an ns-3 tree that is configured and built.

Usage: python3 sem-campaign.py NS3_TREE CAMPAIGN_FOLDER > results.csv
"""

import contextlib
import sys

import sem

if len(sys.argv) != 3:
    sys.exit(__doc__)

parameters = {
    "curve": ["secp256k1", "secp384r1"],
    "algorithm": ["double-and-add", "m-ary"],
    "messages": 3,
    # By default SEM gives each combination different RngRun values, which would not pair the runs.
    "RngRun": [1, 2],
}

with contextlib.redirect_stdout(sys.stderr):
    campaign = sem.CampaignManager.new(
        sys.argv[1],
        "ec-elgamal-five-nodes",
        sys.argv[2],
        runner_type="ParallelRunner",
        optimized=False,
        check_repo=False,
        skip_configuration=True,
    )
    campaign.run_missing_simulations(sem.list_param_combinations(parameters))

# Each run printed a header and a row. Together they are a file that `plot` and `report` read.
outputs = [run["output"]["stdout"].splitlines() for run in campaign.db.get_complete_results()]
print(outputs[0][0], *sorted(row for _, row in outputs), sep="\n")
