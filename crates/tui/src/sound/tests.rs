use serde_json::{Value, json};
use vindication_app::{Mix, Tune};
use vindication_core::Cue;

use super::mixer::{Mixer, Order};
use super::*;

fn tune(name: &str) -> Option<Tune> {
    Some(Tune { name: name.into(), folder: None })
}

fn heard(tune: Option<Tune>, cues: &[Cue], settings: Value) -> (Vec<f32>, Mixer) {
    let (settings, mut mixer) = (serde_json::from_value(settings).unwrap(), Mixer::default());
    mixer.apply(Order::Mix(Mix::new(tune, &settings)));
    cues.iter().for_each(|&cue| mixer.apply(Order::Effect(cue)));
    let mut second = vec![0.0; 2 * RATE as usize];
    mixer.fill(&mut second);
    (second, mixer)
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

#[test]
fn an_effect_sounds_over_the_music() {
    let (music, _) = heard(tune("title"), &[], json!({}));
    let (effect, _) = heard(None, &[Cue::Win], json!({}));
    let (both, _) = heard(tune("title"), &[Cue::Win], json!({}));
    assert!((0.02..0.2).contains(&loudness(&music)), "{}", loudness(&music));
    assert!((0.02..0.2).contains(&loudness(&effect)), "{}", loudness(&effect));
    let apart: Vec<_> = (0..both.len()).map(|at| both[at] - music[at] - effect[at]).collect();
    assert!(loudness(&apart) < 0.003, "{}", loudness(&apart));
}

#[test]
fn volumes_and_switches_are_separate() {
    let level = |tune, cues: &[Cue], change| loudness(&heard(tune, cues, change).0);
    assert!(
        level(tune("title"), &[], json!({"music": {"volume": 3}}))
            < level(tune("title"), &[], json!({})) / 3.0
    );
    assert_eq!(
        level(tune("title"), &[Cue::Win], json!({"music": {"on": false}})),
        level(None, &[Cue::Win], json!({}))
    );
    assert_eq!(
        level(tune("title"), &[Cue::Win], json!({"effects": {"on": false}})),
        level(tune("title"), &[], json!({}))
    );
    let (muted, mixer) = heard(tune("title"), &[Cue::Win], json!({"muted": true}));
    assert!(mixer.is_silent() && muted.iter().all(|&sample| sample == 0.0));
}

#[test]
fn the_loudest_moment_does_not_clip_and_the_mixer_falls_silent() {
    let cues = [Cue::Explosion, Cue::Hit, Cue::Fell, Cue::LifeLost, Cue::Door, Cue::Win, Cue::Loss];
    let (mut samples, mut mixer) =
        heard(tune("branle"), &cues, json!({"music": {"volume": 10}, "effects": {"volume": 10}}));
    assert!(samples.iter().all(|sample| sample.abs() < 0.98));
    mixer.apply(Order::Mix(Mix::default()));
    mixer.fill(&mut samples);
    assert!(mixer.is_silent());
}

#[test]
fn a_world_brings_its_own_music_from_its_own_folder_only() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("my world");
    std::fs::create_dir(&folder).unwrap();
    let header = b"RIFF\x34\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x44\xac\0\0\x88\x58\x01\0\x02\0\x10\0data\x10\0\0\0";
    let wav = [&header[..], &[0, 0x40].repeat(8)].concat();
    std::fs::write(folder.join("hum.wav"), &wav).unwrap();
    std::fs::write(root.path().join("hum.wav"), &wav).unwrap();
    std::fs::write(folder.join("broken.ogg"), "no sound").unwrap();
    let looped: Vec<_> = library::music("hum.wav", Some(&folder)).unwrap().take(100).collect();
    assert_eq!(looped, [0.5; 100]);
    let fault = |name| check_music(name, Some(&folder)).unwrap_err().to_string();
    assert_eq!(fault("../hum.wav"), "\"../hum.wav\" leaves the world's folder");
    assert!(fault("gone.mp3").contains("cannot be read"));
    assert!(fault("broken.ogg").contains("is no MP3, Ogg or WAV file"));
    for (at, field) in
        [(24, &[0_u8, 0, 0, 0][..]), (24, &[1, 0, 0, 0]), (24, &[255; 4]), (22, &[0, 0])]
    {
        let mut damaged = wav.clone();
        damaged[at..at + field.len()].copy_from_slice(field);
        std::fs::write(folder.join("odd.wav"), damaged).unwrap();
        assert!(fault("odd.wav").contains("is no MP3, Ogg or WAV file"), "{at} {field:?}");
    }
    assert_eq!(fault("polka"), "there is no built-in piece \"polka\"");
}
