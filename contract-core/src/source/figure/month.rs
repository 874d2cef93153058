//! The names of the months.

use std::collections::HashMap;
use std::sync::LazyLock;

use unicode_normalization::UnicodeNormalization;

use crate::source::glyph::{Class, Glyph};

/// A language or grammatical case a line, January first.
const NAMES: &str = "\
    january february march april may june july august september october november december
    januar februar märz april mai juni juli august september oktober november dezember
    jänner feber maerz april mai juni juli august september oktober november dezember
    jan feb mrz apr mai jun jul aug sep okt nov dez
    janvier février mars avril mai juin juillet août septembre octobre novembre décembre
    enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre
    gener febrer març abril maig juny juliol agost setembre octubre novembre desembre
    gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
    janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro
    januari februari maart april mei juni juli augustus september oktober november december
    jan feb mrt apr mei jun jul aug sep okt nov dec
    januari februari marts april maj juni juli augusti september oktober november desember
    januari februari mac april mei jun julai ogos september oktober november disember
    januari februari maret april mei juni juli agustus september oktober november desember
    ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie
    január február március április május június július augusztus szeptember október november december
    januára februára marca apríla mája júna júla augusta septembra októbra novembra decembra
    stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia
    styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień
    ledna února března dubna května června července srpna září října listopadu prosince
    leden únor březen duben květen červen červenec srpen září říjen listopad prosinec
    tammikuuta helmikuuta maaliskuuta huhtikuuta toukokuuta kesäkuuta heinäkuuta elokuuta syyskuuta \
        lokakuuta marraskuuta joulukuuta
    ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık
    января февраля марта апреля мая июня июля августа сентября октября ноября декабря
    январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь
    січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня
    януари февруари март април май юни юли август септември октомври ноември декември
    ιανουαρίου φεβρουαρίου μαρτίου απριλίου μαΐου ιουνίου ιουλίου αυγούστου σεπτεμβρίου οκτωβρίου \
        νοεμβρίου δεκεμβρίου";

/// Each name and its short forms. A short form of two months, such as `jui`, names neither.
static MONTHS: LazyLock<HashMap<String, Option<u32>>> = LazyLock::new(|| {
    let names = || NAMES.split_whitespace().map(unaccented).zip((1..=12).cycle());
    let mut months = HashMap::new();
    for (name, month) in names() {
        for len in 3..=5 {
            let known = months.entry(name.chars().take(len).collect()).or_insert(Some(month));
            *known = known.filter(|&known| known == month);
        }
    }
    // `mar` also begins the Finnish for November.
    months.extend(names().chain([("mar".into(), 3)]).map(|(name, month)| (name, Some(month))));
    months
});

pub(super) fn named(word: &str) -> Option<u32> {
    *MONTHS.get(&unaccented(word))?
}

fn unaccented(word: &str) -> String {
    let glyphs = word.nfkd().map(Glyph::of);
    glyphs.filter(|glyph| glyph.class == Class::Letter).map(|glyph| glyph.plain).collect()
}
