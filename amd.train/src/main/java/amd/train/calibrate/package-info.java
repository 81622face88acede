/** From raw log-odds to scores and thresholds, all fitted on validation rows. */
@NullMarked
package amd.train.calibrate;

import org.jspecify.annotations.NullMarked;
