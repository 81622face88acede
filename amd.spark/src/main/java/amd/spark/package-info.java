/**
 * Bulk scans on Apache Spark, with one embedded detector in each executor. Start at {@link Main}.
 */
@NullMarked
package amd.spark;

import org.jspecify.annotations.NullMarked;
