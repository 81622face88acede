/** The sequence network: the names of the API functions that a program uses, read by an LSTM. */
@NullMarked
package amd.addon.sequence;

import org.jspecify.annotations.NullMarked;
