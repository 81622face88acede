package amd.train.data;

import amd.api.sample.Input;

/** A labelled app, with all its facets in memory. */
public record Row(Input input, boolean malware, Tags tags) {}
