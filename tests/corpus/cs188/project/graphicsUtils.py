import tkinter

window = tkinter.Tk()
