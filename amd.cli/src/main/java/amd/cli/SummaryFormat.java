package amd.cli;

import amd.api.scan.StageInfo;
import amd.api.train.Evaluation;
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

  String of(List<StageInfo> stages) {
    return this == JSON ? StageList.json(stages) : StageList.table(stages);
  }
}
