package amd.addon.image;

import amd.api.sample.Foreign;
import amd.api.sample.Packaging;
import amd.api.sample.Sample;
import amd.api.stage.Detail;
import amd.lib.ort.Session;
import amd.model.classify.Classes;
import amd.model.classify.Classifier;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Runs the CNN on ONNX Runtime. */
final class ImageClassifier implements Classifier {
  private final ImageModel model;
  private final Session session;

  ImageClassifier(ImageModel model) throws IOException {
    this.model = model;
    session = Session.onCpu(model.graph());
  }

  @Override
  public Classes classes() {
    return model.classes();
  }

  @Override
  public Opinion classify(Sample sample) {
    // An app's code is unpacked only for a model that reads it.
    boolean needless =
        !model.subjects().contains(Subject.DEX)
            && sample.facet(Packaging.class).isPresent()
            && sample.facet(Foreign.class).isEmpty();
    Optional<BytePicture> picture =
        needless
            ? Optional.empty()
            : sample
                .facet(BytePicture.class)
                .filter(found -> model.subjects().contains(found.subject()));
    if (picture.isEmpty()) {
      return new Withheld(
          model.subjects().stream()
              .map(Subject::description)
              .collect(Collectors.joining(" and ", "its model reads only ", "")));
    }
    byte[] pixels = picture.get().square(model.side());
    List<float[]> outputs = session.run(List.of(ImageModel.encode(pixels)));
    return new Given(
        outputs.get(0),
        outputs.get(1),
        List.of(new Detail.Picture(model.side(), ByteBuffer.wrap(pixels))));
  }

  @Override
  public void close() {
    session.close();
  }
}
