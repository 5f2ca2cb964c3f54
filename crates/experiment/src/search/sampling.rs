//! Where to look next, by Rubinstein's cross-entropy method. A point is a share of each range.

use script::Draw;
use sim::Rng;

/// Along each range, so that the search never shuts itself in on a lucky few.
const LEAST_SPREAD: f64 = 0.015;

/// A Latin hypercube: each range is cut into `count` parts, and every part is used once.
pub fn scatter(rng: &mut Rng, ranges: usize, count: usize) -> Vec<Vec<f64>> {
    let mut points = vec![vec![]; count];
    for _ in 0..ranges {
        let mut parts: Vec<usize> = (0..count).collect();
        rng.shuffle(&mut parts);
        for (point, part) in points.iter_mut().zip(parts) {
            point.push((part as f64 + rng.fraction()) / count as f64);
        }
    }
    points
}

pub fn centre(points: &[Vec<f64>]) -> Vec<f64> {
    let mean = |range: usize| points.iter().map(|point| point[range]).sum::<f64>() / points.len() as f64;
    (0..points[0].len()).map(mean).collect()
}

/// A draw from the normal distribution at the centre of the `elite`. Its covariance is theirs about the `last` centre,
/// as in Hansen's rank-μ update, so it stretches along a slope and does not stall there.
pub fn near(rng: &mut Rng, elite: &[Vec<f64>], last: &[f64]) -> Vec<f64> {
    let mut normal = |deviation| Draw::Normal.of(0.0, deviation, || rng.fraction());
    let mut point: Vec<f64> = centre(elite).iter().map(|share| share + normal(LEAST_SPREAD)).collect();
    for member in elite {
        let weight = normal(1.0 / (elite.len() as f64).sqrt());
        point
            .iter_mut()
            .zip(member.iter().zip(last))
            .for_each(|(share, (own, last))| *share += weight * (own - last));
    }
    point
}
