package amd.extract.trace.timeline;

import amd.api.sample.Step;

/** What a recording's times are counted from. The most telling comes first. */
public enum Clock {
  /** 1970, in UTC. */
  EPOCH,
  /** A midnight, in a time zone that is not stated. */
  TIME_OF_DAY,
  /** The start of the run. */
  ELAPSED,
  /** It has no times, so its events are spread evenly. */
  NONE;

  /** The gap between events without times. The median app fills a step with 500 calls. */
  public static final long UNTIMED_GAP_MICROS = 1000L * Step.MILLIS / 500;
}
