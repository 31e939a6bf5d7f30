// A faulty text beside its source, with the fault marked.
'use strict';

/** Its second group is the tag's name. */
const tagPattern = /([<＜]\s*(?:[/／]\s*)?(\p{L}[\p{XIDC}-]*)\s*(?:[:：][\p{XIDC}\s-]*)?[>＞])/gu;

/**
 * The names of the tags that a message is about.
 * @param {Problem} problem
 */
function faultyTags(problem) {
    const named = problem.code.startsWith('tag-') ? [...problem.message.matchAll(tagPattern)] : [];
    return new Set(named.map((match) => searchable(match[2])));
}

/**
 * @param {string} text
 * @param {Set<string>} faulty
 */
function withTags(text, faulty) {
    /** @type {Content[]} */
    const pieces = [];
    const parts = text.split(tagPattern);
    for (let at = 0; at < parts.length; at += 3) {
        const [plain, tag, name] = parts.slice(at, at + 3);
        pieces.push(plain);
        if (tag) {
            const look = faulty.has(searchable(name)) ? 'mark' : 'span';
            pieces.push(element(look, {class: 'tag', dir: 'ltr'}, tag));
        }
    }
    return pieces;
}

/**
 * @param {string} language
 * @param {Content[]} contents
 */
function quotation(language, ...contents) {
    return element('blockquote', {lang: language, dir: directionOf(language)}, ...contents);
}

/**
 * @param {string} caption
 * @param {Content} content
 */
function exhibit(caption, content) {
    return element('figure', {}, element('figcaption', {}, caption), content);
}

/** @param {Problem} problem */
function evidenceElement(problem) {
    const {text, source, excess, language, drawing} = problem;
    const faulty = faultyTags(problem);
    const fitting = withTags(text.slice(0, text.length - excess.length), faulty);
    const own = quotation(language, ...fitting, excess && element('mark', {}, excess));
    const original = quotation(build.source_language, ...withTags(source, faulty));
    const exhibits = [
        drawing.width > 0 && exhibit('In the game', drawingElement(drawing)),
        text && exhibit(languageName(language) || 'Text', own),
        source && exhibit(`Source (${languageName(build.source_language)})`, original),
    ];
    return exhibits.some(Boolean) && element('div', {class: 'evidence'}, ...exhibits);
}
