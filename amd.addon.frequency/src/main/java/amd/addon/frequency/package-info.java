/** The frequency network: dense layers on how often an app made each system and binder call. */
@NullMarked
package amd.addon.frequency;

import org.jspecify.annotations.NullMarked;
