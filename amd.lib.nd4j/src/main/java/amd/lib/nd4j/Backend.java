package amd.lib.nd4j;

import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.nativeblas.NativeOpsHolder;

/** Loads and tunes the native back end. */
public final class Backend {
  private Backend() {}

  /**
   * Makes the calling thread do its own arithmetic. With matrices as small as ours, native worker
   * threads spend more time waiting than working, and their number changes how sums are rounded.
   */
  public static synchronized void useCallingThreadOnly() {
    // Otherwise JavaCPP reads the process's size from the kernel at every allocation.
    System.getProperties().putIfAbsent("org.bytedeco.javacpp.maxphysicalbytes", "0");
    Nd4j.getEnvironment().setMaxMasterThreads(1);
    Nd4j.getEnvironment().setMaxThreads(1);
    Nd4j.factory().blas().setMaxThreads(1);
    NativeOpsHolder.getInstance().getDeviceNativeOps().setOmpNumThreads(1);
  }
}
