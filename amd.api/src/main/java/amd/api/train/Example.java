package amd.api.train;

import amd.api.sample.Sample;

/**
 * A labelled sample.
 *
 * @param weight how much it counts; the mean over a list is 1
 */
public record Example(Sample sample, boolean malware, double weight) {}
