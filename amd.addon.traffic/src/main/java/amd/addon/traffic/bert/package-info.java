/** A pretrained BERT on ONNX Runtime, which turns a text into a vector. */
@NullMarked
package amd.addon.traffic.bert;

import org.jspecify.annotations.NullMarked;
