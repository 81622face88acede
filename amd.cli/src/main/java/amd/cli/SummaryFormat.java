package amd.cli;

import amd.api.internal.lab.Evaluation;
import amd.api.scan.Drift;
import amd.api.scan.StageInfo;
import amd.report.DriftSummary;
import amd.report.EvaluationJson;
import amd.report.EvaluationTable;
import amd.report.StageList;
import java.util.List;

/** How a command prints its one result. */
enum SummaryFormat {
  TABLE,
  JSON;

  String of(Evaluation evaluation) {
    return this == JSON ? EvaluationJson.of(evaluation) : EvaluationTable.of(evaluation);
  }

  String of(Drift drift) {
    return this == JSON ? DriftSummary.json(drift) : DriftSummary.table(drift);
  }

  String of(List<StageInfo> stages) {
    return this == JSON ? StageList.json(stages) : StageList.table(stages);
  }
}
