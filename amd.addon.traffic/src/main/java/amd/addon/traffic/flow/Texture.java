package amd.addon.traffic.flow;

import boofcv.alg.feature.describe.DescribePointBrief;
import boofcv.alg.feature.describe.brief.FactoryBriefDefinition;
import boofcv.alg.feature.detect.intensity.FastCornerDetector;
import boofcv.concurrency.BoofConcurrency;
import boofcv.factory.feature.describe.FactoryDescribeAlgs;
import boofcv.factory.feature.detect.intensity.FactoryIntensityPointAlg;
import boofcv.factory.filter.blur.FactoryBlurFilter;
import boofcv.struct.ListIntPoint2D;
import boofcv.struct.feature.TupleDesc_B;
import boofcv.struct.image.GrayF32;
import boofcv.struct.image.GrayU8;
import georegression.struct.point.Point2D_I32;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * A picture's texture: for each bit of BRIEF, the share of the strongest FAST corners that have it,
 * and last the logarithm of the number of corners.
 */
final class Texture {
  static final int SIDE = 256;

  private static final int BITS = 256;
  private static final int MAX_CORNERS = 500;

  /** FAST-9: nine pixels in a row on the circle differ from its centre by this much. */
  private static final int CONTRAST = 20;

  private static final int ARC = 9;
  private static final int PATCH_RADIUS = 16;
  private static final int BLUR_RADIUS = 4;

  /** Draws BRIEF's pairs of pixels. Every trained model depends on it. */
  private static final long PAIRS_SEED = 123;

  static {
    // Scans are parallel already, and BoofCV's own pool would outlive this bundle.
    BoofConcurrency.USE_CONCURRENT = false;
  }

  private Texture() {}

  static float[] of(byte[] pixels) {
    GrayU8 picture = new GrayU8(SIDE, SIDE);
    picture.setData(pixels);
    GrayF32 strengths = new GrayF32(SIDE, SIDE);
    FastCornerDetector<GrayU8> fast = FactoryIntensityPointAlg.fast(CONTRAST, ARC, GrayU8.class);
    fast.process(picture, strengths);
    List<Point2D_I32> corners = new ArrayList<>();
    for (ListIntPoint2D found : List.of(fast.getCandidatesLow(), fast.getCandidatesHigh())) {
      IntStream.range(0, found.size()).mapToObj(found::get).forEach(corners::add);
    }
    corners.sort(
        Comparator.comparingDouble(corner -> -Math.abs(strengths.get(corner.x, corner.y))));
    DescribePointBrief<GrayU8> brief =
        FactoryDescribeAlgs.brief(
            FactoryBriefDefinition.gaussian2(new Random(PAIRS_SEED), PATCH_RADIUS, BITS),
            FactoryBlurFilter.gaussian(GrayU8.class, 0, BLUR_RADIUS));
    brief.setImage(picture);
    TupleDesc_B bits = brief.createFeature();
    float[] texture = new float[BITS + 1];
    List<Point2D_I32> strongest = corners.subList(0, Math.min(MAX_CORNERS, corners.size()));
    for (Point2D_I32 corner : strongest) {
      brief.process(corner.x, corner.y, bits);
      for (int bit = 0; bit < BITS; bit++) {
        texture[bit] += bits.isBitTrue(bit) ? 1f / strongest.size() : 0;
      }
    }
    texture[BITS] = (float) Math.log1p(corners.size());
    return texture;
  }
}
