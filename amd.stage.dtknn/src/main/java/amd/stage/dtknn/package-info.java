/** The screen: a decision tree with nearest neighbours at its weak leaves. */
@NullMarked
package amd.stage.dtknn;

import org.jspecify.annotations.NullMarked;
