// Numbers and names as people say them.
'use strict';

const wholeNumbers = new Intl.NumberFormat('en');
const threeDigits = new Intl.NumberFormat('en', {maximumSignificantDigits: 3});
const languageNames = new Intl.DisplayNames('en', {type: 'language'});

/** @param {number} number */
function numberText(number) {
    return wholeNumbers.format(number);
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
    return `${numberText(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {number} bytes */
function sizeText(bytes) {
    const units = ['bytes', 'kB', 'MB', 'GB', 'TB'];
    let power = 0;
    while (power + 1 < units.length && bytes >= 999.5 * 1000 ** power) {
        power += 1;
    }
    return `${threeDigits.format(bytes / 1000 ** power)} ${units[power]}`;
}

/** @param {number} microseconds */
function timeText(microseconds) {
    if (microseconds < 999500) {
        return `${threeDigits.format(microseconds / 1e3)} ms`;
    }
    const seconds = microseconds / 1e6;
    return seconds < 600 ? `${threeDigits.format(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

/** @param {string} text */
function capitalized(text) {
    return text.charAt(0).toUpperCase() + text.slice(1);
}

/** @param {string} tag */
function languageName(tag) {
    return (tag && languageNames.of(tag)) || tag;
}

/** @param {string} tag */
function directionOf(tag) {
    const rightToLeft = ['Adlm', 'Arab', 'Hebr', 'Nkoo', 'Rohg', 'Syrc', 'Thaa'];
    if (!tag) {
        return 'auto';
    }
    return rightToLeft.includes(new Intl.Locale(tag).maximize().script || '') ? 'rtl' : 'ltr';
}
