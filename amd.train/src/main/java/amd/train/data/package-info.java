/** Labelled rows, from tables, lists of paths, stored facts and folders of apps. */
@NullMarked
package amd.train.data;

import org.jspecify.annotations.NullMarked;
