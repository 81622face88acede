package amd.runtime.serve;

import amd.api.rollout.Traffic;
import amd.runtime.compare.Scorecard;
import amd.runtime.scan.Provided;
import java.util.List;
import java.util.SplittableRandom;

/** A candidate that has part of the traffic, with the card on which both arms are scored. */
public record Trial(String id, Traffic traffic, List<Provided<?>> services, Scorecard scorecard) {
  /** Whether it decides for an app. A wider split keeps all the apps of a narrower one. */
  boolean decides(String sha256) {
    return new SplittableRandom(((long) id.hashCode() << Integer.SIZE) + sha256.hashCode())
            .nextInt(100)
        < traffic.percent();
  }
}
