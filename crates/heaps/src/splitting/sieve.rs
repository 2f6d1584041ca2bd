//! Shows for a block of piles at once that they have an option of some value.
//!
//! A frequent value has a plane: a bit for each pile, set where that value stands. If a part has the
//! value `u`, the piles that reach `u ^ v` by leaving it are the plane of `v`, shifted. Such a shift is
//! a probe. Probes are learnt from the splits that scans find, so those that hit most are the likeliest
//! to be learnt. A set bit is always a real option; a clear one says nothing.

use super::marks::GROUP;
use crate::lanes::Lane;

/// The piles that are sifted together.
pub(super) const BLOCK: usize = 2048;
const WORDS: usize = BLOCK / 64;
const WORK_OF_A_PROBE: usize = 30;
/// One more probe pays once a value's scans cost more than its probes divided by this.
const BREAK_EVEN: usize = 6;
/// For how many blocks an allowance can be saved up.
const BLOCKS_OF_ALLOWANCE: usize = 16;
const MAX_PROBES: usize = 1 << 19;
/// A value gets no plane unless one pile in so many has it.
const SPARSEST_PLANE: usize = 4096;
/// The planes may have this many bytes, and `BYTES_OF_A_PILE` for each known pile.
const SPARE_BYTES: usize = 6 << 20;
const BYTES_OF_A_PILE: usize = 3;
const BYTES_OF_A_VALUE: usize = size_of::<(Target, u32, u16, [u64; WORDS])>();
const NO_PLANE: u16 = u16::MAX;

/// Pile `n` has the option if pile `n - distance` has `value`, whose plane is `plane`.
#[derive(Clone, Copy)]
struct Probe {
    distance: u32,
    plane: u16,
    value: u16,
}

impl Probe {
    /// The bit of its byte at which a block starts.
    #[inline(always)]
    fn shift(&self) -> u32 {
        self.distance.wrapping_neg() % 8
    }
}

/// A value that is to be reached.
#[derive(Default)]
struct Target {
    /// In the order of their shifts.
    probes: Vec<Probe>,
    /// The work that scans may do before another probe is cheaper.
    allowance: usize,
}

impl Target {
    /// Drops the quarter of the probes that hit least, so that better ones are learnt.
    fn prune(&mut self) {
        self.probes.sort_unstable_by_key(|probe| (probe.plane, probe.distance));
        self.probes.truncate(self.probes.len() - self.probes.len() / 4);
        self.probes.sort_by_key(Probe::shift);
        self.probes.shrink_to_fit();
    }
}

/// Which values get a plane.
pub(super) struct Plan {
    frequencies: Vec<u32>,
    /// The most frequent first.
    chosen: Vec<usize>,
    stride: usize,
}

impl Plan {
    /// For a sequence of `known` piles, until it has `most`.
    pub(super) fn new(frequencies: Vec<u32>, known: usize, most: usize) -> Self {
        let stride = most / 8 + size_of::<u64>() + 1;
        let is_frequent = |&value: &usize| frequencies[value] as usize > known / SPARSEST_PLANE;
        let mut chosen: Vec<_> = (0..frequencies.len()).filter(is_frequent).collect();
        chosen.sort_by_key(|&value| std::cmp::Reverse(frequencies[value]));
        chosen.truncate((SPARE_BYTES + known * BYTES_OF_A_PILE) / stride);
        Self { frequencies, chosen, stride }
    }

    /// The bytes of a sieve with these planes and no probe.
    pub(super) fn memory(&self) -> usize {
        self.chosen.len() * self.stride + self.frequencies.len() * BYTES_OF_A_VALUE
    }
}

#[derive(Default)]
pub(super) struct Sieve {
    planes: Vec<u8>,
    /// The bytes of one plane.
    stride: usize,
    /// The piles below this are in the planes.
    filled: usize,
    /// These three are indexed by value.
    plane_of: Vec<u16>,
    frequencies: Vec<u32>,
    targets: Vec<Target>,
    probe_count: usize,
    /// The first pile of the block that `hits` is about.
    block: Option<usize>,
    /// For each 64 piles of the block, a word for each value.
    hits: Vec<u64>,
}

impl Sieve {
    pub(super) fn memory(&self) -> usize {
        self.planes.len() + self.targets.len() * BYTES_OF_A_VALUE + self.probe_memory()
    }

    pub(super) fn probe_memory(&self) -> usize {
        2 * self.probe_count * size_of::<Probe>()
    }

    /// Starts new planes. It keeps the better probes that have a plane and whose target `is_wanted`.
    pub(super) fn renew(&mut self, plan: Plan, is_wanted: impl Fn(usize) -> bool) {
        let size = plan.frequencies.len();
        // The old planes go first, so that both are never held.
        self.planes = Vec::new();
        self.planes = vec![0; plan.chosen.len() * plan.stride];
        self.plane_of = vec![NO_PLANE; size];
        plan.chosen
            .iter()
            .zip(0..NO_PLANE)
            .for_each(|(&value, plane)| self.plane_of[value] = plane);
        self.targets.resize_with(size, Target::default);
        for (value, target) in self.targets.iter_mut().enumerate() {
            let is_wanted = is_wanted(value);
            target.probes.retain_mut(|probe| {
                probe.plane = self.plane_of[usize::from(probe.value)];
                is_wanted && probe.plane != NO_PLANE
            });
        }
        self.prune();
        self.hits = vec![0; WORDS * size];
        (self.frequencies, self.stride) = (plan.frequencies, plan.stride);
        (self.filled, self.block) = (1, None);
    }

    #[cold]
    fn prune(&mut self) {
        self.targets.iter_mut().for_each(Target::prune);
        self.probe_count = self.targets.iter().map(|it| it.probes.len()).sum();
    }

    /// Sifts the block of the next pile, unless that is done. Returns the work.
    #[inline(always)]
    pub(super) fn sift<L: Lane>(&mut self, values: &[L]) -> usize {
        let block = values.len() / BLOCK * BLOCK;
        if self.block.replace(block) == Some(block) {
            return 0;
        }
        let (planes, plane_of, stride) = (&mut self.planes[..], &self.plane_of[..], self.stride);
        for (pile, value) in values[..block].iter().enumerate().skip(self.filled) {
            let plane = plane_of[value.index()];
            if plane != NO_PLANE {
                planes[usize::from(plane) * stride + pile / 8] |= 1 << (pile % 8);
            }
        }
        self.filled = self.filled.max(block);
        self.hits.fill(0);
        for value in 0..self.targets.len() {
            let Target { probes, allowance } = &self.targets[value];
            if probes.is_empty() {
                continue;
            }
            let share = probes.len() * WORK_OF_A_PROBE / BREAK_EVEN;
            let (allowance, mut hits) = (*allowance, [0; WORDS]);
            for alike in probes.chunk_by(|a, b| a.shift() == b.shift()) {
                self.apply(alike, block, &mut hits);
            }
            self.record(value, &hits);
            self.targets[value].allowance = (allowance + share).min(BLOCKS_OF_ALLOWANCE * share);
        }
        self.probe_count * WORK_OF_A_PROBE
    }

    /// The `probes` have one shift, so it is made once, on their union.
    #[inline(always)]
    fn apply(&self, probes: &[Probe], block: usize, hits: &mut [u64; WORDS]) {
        let (mut union, mut last) = ([0; WORDS], 0);
        for probe in probes {
            let start =
                usize::from(probe.plane) * self.stride + (block - probe.distance as usize) / 8;
            let (words, _) = self.planes[start..][..8 * (WORDS + 1)].as_chunks();
            for at in 0..WORDS {
                union[at] |= u64::from_le_bytes(words[at]);
            }
            last |= u64::from_le_bytes(words[WORDS]);
        }
        let (mut words, shift) = ([last; WORDS + 1], probes[0].shift());
        words[..WORDS].copy_from_slice(&union);
        for at in 0..WORDS {
            hits[at] |= words[at] >> shift | words[at + 1] << 1 << (63 - shift);
        }
    }

    #[inline(always)]
    fn record(&mut self, value: usize, hits: &[u64; WORDS]) {
        let words = self.hits[value..].iter_mut().step_by(self.targets.len());
        words.zip(hits).for_each(|(word, hits)| *word |= hits);
    }

    /// For each value, a bit for each pile of the group from `first` that is known to reach it.
    #[inline(always)]
    pub(super) fn group(&self, first: usize) -> impl Iterator<Item = u8> {
        const { assert!(GROUP == u8::BITS as usize) };
        self.words(first).iter().map(move |word| (word >> (first % 64)) as u8)
    }

    #[inline(always)]
    pub(super) fn has_hit(&self, pile: usize, value: usize) -> bool {
        self.words(pile)[value] >> (pile % 64) & 1 == 1
    }

    #[inline(always)]
    fn words(&self, pile: usize) -> &[u64] {
        &self.hits[pile % BLOCK / 64 * self.targets.len()..][..self.targets.len()]
    }

    /// Hears that it took `work` to find a split of the next pile, and may keep that as a probe.
    #[inline(always)]
    pub(super) fn learn<L: Lane>(
        &mut self,
        values: &[L],
        (small, large): (usize, usize),
        work: usize,
    ) {
        let reached = (values[small] ^ values[large]).index();
        let allowance = &mut self.targets[reached].allowance;
        *allowance = allowance.saturating_sub(work);
        if *allowance > 0 {
            return;
        }
        let (pile, block) = (values.len(), values.len() / BLOCK * BLOCK);
        let frequency = |part: usize| self.frequencies[values[part].index()];
        // The planes of recent piles are in the cache, which is worth a lower rate of hits.
        let moving = if frequency(small) / 2 > frequency(large) { small } else { large };
        let (distance, value) = (pile - moving, values[moving].index());
        let plane = self.plane_of[value];
        // A probe must read known piles only, for the whole of this block and of each later one.
        if plane == NO_PLANE || !(BLOCK..=block).contains(&distance) {
            return;
        }
        if self.probe_count >= MAX_PROBES {
            self.prune();
        }
        let probe = Probe { distance: distance as u32, plane, value: value as u16 };
        let mut hits = [0; WORDS];
        self.apply(&[probe], block, &mut hits);
        self.record(reached, &hits);
        let probes = &mut self.targets[reached].probes;
        probes.insert(probes.partition_point(|it| it.shift() <= probe.shift()), probe);
        self.probe_count += 1;
    }
}
