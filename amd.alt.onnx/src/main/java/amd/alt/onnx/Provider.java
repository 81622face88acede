package amd.alt.onnx;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtProvider;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.providers.OrtCUDAProviderOptions;
import amd.api.scan.Configurable;
import amd.lib.ort.Session;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;

/** Opens sessions on the execution provider that the section {@code plugin.onnx} names. */
@Component(
    service = {Provider.class, Configurable.class},
    configurationPid = "amd.plugin.onnx",
    property = Configurable.SECTION + "=plugin.onnx")
public final class Provider implements Configurable {
  private static final String PROVIDER = "provider";
  private static final String BATCH = "batch";
  private static final String OPTION = "option.";

  /** A call costs a GPU about the same for one row as for this many. */
  private static final int GPU_BATCH = 256;

  private final OrtProvider provider;
  private final int maxBatch;
  private final Map<String, String> options = new TreeMap<>();

  @Activate
  public Provider(Map<String, Object> settings) {
    String name =
        settings.getOrDefault(PROVIDER, "cpu").toString().strip().toLowerCase(Locale.ROOT);
    provider =
        switch (name) {
          case "cpu" -> OrtProvider.CPU;
          case "cuda" -> OrtProvider.CUDA;
          case "qnn" -> OrtProvider.QNN;
          default ->
              throw new IllegalArgumentException(
                  "plugin.onnx.provider needs cpu, cuda or qnn, not \"" + name + "\"");
        };
    Session.environment(); // Before any other call makes one that logs.
    if (!OrtEnvironment.getAvailableProviders().contains(provider)) {
      throw new IllegalArgumentException(
          "this amd.lib.ort has no "
              + name
              + " provider; build it from a jar of ONNX Runtime that has");
    }
    String batch =
        settings
            .getOrDefault(BATCH, provider == OrtProvider.CUDA ? GPU_BATCH : 1)
            .toString()
            .strip();
    if (!batch.matches("[1-9]\\d{0,4}")) {
      throw new IllegalArgumentException(
          "plugin.onnx.batch needs a whole number of at least 1, not \"" + batch + "\"");
    }
    maxBatch = Integer.parseInt(batch);
    settings.forEach(
        (key, value) -> {
          if (key.startsWith(OPTION)) {
            options.put(key.substring(OPTION.length()), value.toString().strip());
          }
        });
  }

  @Override
  public void check(Map<String, String> settings) {
    for (String key : settings.keySet()) {
      if (!key.equals(PROVIDER)
          && !key.equals(BATCH)
          && (!key.startsWith(OPTION) || provider == OrtProvider.CPU)) {
        throw new IllegalArgumentException(
            "there is no setting plugin.onnx."
                + key
                + "; that section has provider, batch and, for cuda and qnn, option.NAME");
      }
    }
  }

  /** The folder of this bundle with the exports that suit the provider. */
  String packedFolder() {
    return provider == OrtProvider.QNN ? "qnn/" : "fp32/";
  }

  Session open(byte[] graph) throws IOException {
    try {
      return Session.open(graph, maxBatch, this::configure);
    } catch (OrtException e) {
      // Without its cause, so that a refusal shows this message.
      throw new IOException(
          "ONNX Runtime cannot run it on "
              + provider.name().toLowerCase(Locale.ROOT)
              + ": "
              + String.valueOf(e.getMessage()).strip());
    }
  }

  private void configure(OrtSession.SessionOptions session) throws OrtException {
    if (provider != OrtProvider.QNN) {
      // Has 8-bit weights unpacked once, and not at every call.
      session.addConfigEntry("session.disable_quant_qdq", "1");
    }
    if (provider != OrtProvider.CPU) {
      session.addConfigEntry("session.disable_cpu_ep_fallback", "1");
      addAccelerator(session);
    }
  }

  private void addAccelerator(OrtSession.SessionOptions session) throws OrtException {
    if (provider == OrtProvider.QNN) {
      Map<String, String> qnn = new TreeMap<>(options);
      // The two ways to name the back end exclude each other. HTP is Hexagon.
      if (!qnn.containsKey("backend_path")) {
        qnn.putIfAbsent("backend_type", "htp");
      }
      session.addQnn(qnn);
      return;
    }
    try (OrtCUDAProviderOptions cuda = new OrtCUDAProviderOptions()) {
      // TF32, which is on by default, keeps only three digits of each product.
      cuda.add("use_tf32", "0");
      for (Map.Entry<String, String> option : options.entrySet()) {
        cuda.add(option.getKey(), option.getValue());
      }
      session.addCUDA(cuda);
    }
  }
}
