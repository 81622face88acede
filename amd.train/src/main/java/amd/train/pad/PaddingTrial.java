package amd.train.pad;

import amd.api.internal.lab.Evaluation;
import amd.api.sample.Input;
import amd.api.scan.Detector;
import amd.api.scan.ScanRequest;
import amd.api.scan.Verdict;
import amd.model.dense.Logistic;
import amd.train.data.Corpus.Member;
import java.util.List;

/** Measures how much caught malware stays caught when features are added to it. */
public final class PaddingTrial {

  private PaddingTrial() {}

  /** Takes the features to choose from, with the most benign-looking first. */
  public static Evaluation.Padding run(
      Detector detector, List<Member> rows, List<String> ranked, int count) {
    List<Input> caught =
        rows.parallelStream()
            .filter(Member::malware)
            .map(Member::input)
            .filter(input -> score(detector, input) >= Verdict.REVIEW_SCORE)
            .toList();
    List<String> lowering =
        Padding.mostLowering(
            caught, ranked, count, input -> Logistic.logOdds(score(detector, input)));
    return new Evaluation.Padding(
        lowering.size(),
        stillCaught(detector, caught, ranked.subList(0, lowering.size())),
        stillCaught(detector, caught, lowering));
  }

  private static double stillCaught(Detector detector, List<Input> caught, List<String> flags) {
    return (double)
            caught.parallelStream()
                .filter(input -> score(detector, Padding.add(input, flags)) >= Verdict.REVIEW_SCORE)
                .count()
        / caught.size();
  }

  private static double score(Detector detector, Input input) {
    return detector.scan(new ScanRequest(input, false)).score().orElse(0);
  }
}
