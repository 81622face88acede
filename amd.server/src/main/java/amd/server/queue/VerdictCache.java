package amd.server.queue;

import amd.api.sample.Input;
import amd.api.scan.Report;
import amd.server.upload.Job;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The latest reports, by all that they were made from. Each belongs to one state of the models and
 * the policy: a change starts an empty cache, and so does a restart. It is thread-safe.
 */
final class VerdictCache {
  /** A plain report takes about 2 kB, so this is some 16 MB. */
  private static final int MAX_WEIGHT = 8_000;

  /** What a timeline or an explanation can take, in plain reports. */
  private static final int RICH_WEIGHT = 100;

  private final Map<Key, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
  private int weight;

  private record Key(Input.Kind input, List<String> hashes, boolean full, boolean explain) {
    static Key of(Job job) {
      return new Key(
          job.order().input(),
          job.parts().stream().map(Job.Part::sha256).toList(),
          job.order().full(),
          job.order().explain());
    }
  }

  /** A report, and the job whose files it names. */
  record Entry(Job job, Report report) {
    int weight() {
      return report.explanation().isPresent() || !report.recordings().isEmpty() ? RICH_WEIGHT : 1;
    }
  }

  synchronized Optional<Entry> find(Job job) {
    return Optional.ofNullable(entries.get(Key.of(job)));
  }

  /** A problem may not come again, and facts only claim to be some app's, so neither is kept. */
  synchronized void add(Job job, Report report) {
    if (!report.problems().isEmpty() || job.order().input() == Input.Kind.FACTS) {
      return;
    }
    Entry entry = new Entry(job, report);
    Entry replaced = entries.put(Key.of(job), entry);
    weight += entry.weight() - (replaced == null ? 0 : replaced.weight());
    for (Iterator<Entry> eldest = entries.values().iterator();
        weight > MAX_WEIGHT;
        eldest.remove()) {
      weight -= eldest.next().weight();
    }
  }
}
