/**
 * Padding: harmless-looking features, added to malware to train against that trick and to test it.
 */
@NullMarked
package amd.train.pad;

import org.jspecify.annotations.NullMarked;
